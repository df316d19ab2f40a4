import { Collection } from "../../client/common/collection.js";
import { Hooks } from "../../client/common/hooks.js";
import { Item } from "../../client/documents/actor.js";
import { ChatMessage } from "../../client/documents/chat-message.js";
import { confirmed } from "../common.js";
import { isV6 } from "./data.js";

const describeTargets = () =>
  [...game.user.targets].map(({ name, actor }) => ({
    name,
    img: actor.img,
    [isV6() ? "actor" : "uuid"]: actor.uuid,
    ac: 10,
  }));

/** Version 6 keeps in a card's own data what was in its flags. */
const cardData = (facts) => (isV6() ? { system: facts } : { flags: { dnd5e: facts } });

class Activity {
  constructor(source, item) {
    Object.assign(this, source, {
      item,
      id: source._id,
      uuid: `${item.uuid}.Activity.${source._id}`,
    });
  }

  get actor() {
    return this.item.actor;
  }

  get isSpell() {
    return this.item.type === "spell";
  }

  getDamageConfig() {
    const { number, denomination, scaling } = this.healing ?? {};
    const more = (scaling?.number ?? 0) * (this.item.flags.dnd5e?.scaling ?? 0);
    return { rolls: number ? [{ parts: [`${number + more}d${denomination}`], data: {} }] : [] };
  }

  get messageFlags() {
    const brief = ({ type, id, uuid }) => ({ type, id, uuid });
    return { activity: brief(this), item: brief(this.item), targets: describeTargets() };
  }

  /** A weapon has no dialog of its own: it counts as used even if its roll is then cancelled. */
  async use(usage = {}, dialog = {}) {
    const item = this.item.clone({}, { keepId: true });
    const activity = item.system.activities.get(this.id);
    const config = { scaling: 0, ...usage };
    const data = { system: {}, ...cardData(this.messageFlags) };
    const dialogConfig = { configure: true, ...dialog };
    if (!Hooks.call("dnd5e.preUseActivity", activity, config, dialogConfig, { create: true, data }))
      return;
    if (this.isSpell && item.system.level > 0) {
      if (dialogConfig.configure && !(await confirmed(item.name))) return;
      data.system[isV6() ? "level" : "spellLevel"] = item.system.level + config.scaling;
      if (config.scaling) data.system.scaling = config.scaling;
    }
    if ((await activity.consume(config)) === false) return;
    if (config.scaling) item.updateSource({ "flags.dnd5e.scaling": config.scaling });
    if (item.system.uses?.autoDestroy) {
      data.system.deltas = { deleted: [this.item.toObject()] };
      await this.item.delete();
    }
    const speaker = ChatMessage.getSpeaker({ actor: this.actor });
    const content = foundry.utils.escapeHTML(item.name);
    const message = await ChatMessage.create({ ...data, type: "usage", speaker, content });
    const results = { effects: [], templates: [], message };
    if (!Hooks.call("dnd5e.postUseActivity", activity, config, results)) return results;
    if (config.subsequentActions === false) return results;
    // The system does not await these. Here they are awaited, so that a test knows when they end.
    if (this.type === "attack") await activity.rollAttack(message);
    if (this.type === "heal") await activity.rollDamage(message);
    return results;
  }

  /** No slots or uses are modelled, so it spends nothing. */
  async consume() {
    return {};
  }

  async rollAttack(usageMessage) {
    const config = { rolls: [{}], hookNames: ["attack", "d20Test"], subject: this };
    const rolls = await CONFIG.Dice.D20Roll.buildConfigure(config, {}, {});
    if (rolls.length === 0) return null;
    const flags = { ...this.messageFlags, messageType: "roll", roll: { type: "attack" } };
    await rolls[0].toMessage({
      speaker: ChatMessage.getSpeaker({ actor: this.actor }),
      flags: { dnd5e: { ...flags, originatingMessage: usageMessage?.id } },
    });
    for (const hook of ["rollAttack", "rollAttackV2", "postRollAttack"]) {
      Hooks.callAll(`dnd5e.${hook}`, rolls, { subject: this });
    }
    return rolls;
  }

  async rollDamage(usageMessage) {
    const type = this.type === "heal" ? "healing" : "damage";
    const formula = this.type === "heal" ? this.getDamageConfig().rolls[0]?.parts[0] : "1d8";
    if (!formula) return null;
    const options = { type: this.healing?.types[0] ?? type };
    const rolls = await this._roll(type, formula, options, usageMessage);
    if (!rolls) return null;
    for (const hook of ["rollDamage", "rollDamageV2"])
      Hooks.callAll(`dnd5e.${hook}`, rolls, { subject: this });
    return rolls;
  }

  async _roll(type, formula, options, usageMessage) {
    const flags = { ...this.messageFlags, messageType: "roll", roll: { type } };
    if (!(await confirmed(this.item.name))) return null;
    const roll = new Roll(formula, {}, options);
    await roll.toMessage({
      speaker: ChatMessage.getSpeaker({ actor: this.actor }),
      ...cardData({ ...flags, [isV6() ? "origin" : "originatingMessage"]: usageMessage?.id }),
    });
    return [roll];
  }
}

export class ChatMessage5e extends ChatMessage {
  getAssociatedItem() {
    return (
      fromUuidSync(isV6() ? this.system.item?.uuid : this.getFlag("dnd5e", "item.uuid")) ??
      undefined
    );
  }

  getOriginatingMessage() {
    return (
      game.messages.get(
        isV6() ? this.system.origin : this.getFlag("dnd5e", "originatingMessage"),
      ) ?? this
    );
  }
}

export class Item5e extends Item {
  get identifier() {
    return this.system.identifier || this.name.toLowerCase().replaceAll(" ", "-");
  }

  prepareData() {
    const activities = Object.entries(this.system.activities ?? {});
    this.system.activities = new Collection(
      activities.map(([id, each]) => [id, new Activity(each, this)]),
    );
  }
}
