import { Hooks } from "../../client/common/hooks.js";
import { Item } from "../../client/documents/actor.js";
import { ChatMessage } from "../../client/documents/chat-message.js";
import { confirmed } from "../common.js";
import { isV11 } from "./data.js";
import { ActionUse } from "./rolls.js";

export class ItemPF extends Item {
  get isActive() {
    return this.system.active ?? true;
  }

  get spellLevel() {
    return this.type === "spell" ? this.system.level + this.system.slOffset : undefined;
  }

  /** An active buff is given an effect of its own, unawaited, which is its icon on the token. */
  _onCreate(_data, _options, userId) {
    if (userId !== game.userId || this.type !== "buff" || !this.isActive) return;
    const tracker = { name: this.name, img: this.img, flags: { pf1: { tracker: true } } };
    this.createEmbeddedDocuments("ActiveEffect", [tracker]);
  }

  async use({ skipDialog = false } = {}) {
    const [{ _id: id, actionType, damage }] = this.system.actions;
    const action = { id, actionType, item: this, hasAttack: /^[mr][ws]ak$/.test(actionType) };
    const shared = { action, item: this };
    const actionUse = new ActionUse(shared);
    Hooks.callAll("pf1CreateActionUse", actionUse);
    if (!skipDialog && !(await confirmed(this.name))) return;
    if ((await actionUse.checkAttackRequirements()) > 0) return;
    shared.targets = [...game.user.targets].filter(
      (token) => !token.document.combatant?.isDefeated,
    );
    if (!Hooks.call("pf1PreActionUse", actionUse)) return;

    const targets = shared.targets.map((token) => token.document.uuid);
    const formula = damage?.parts[0].formula ?? "1d8";
    const roll = await new Roll(formula, {}, { healing: actionType === "heal" }).evaluate();
    const rolls = { attacks: [{ damage: damage ? [roll.toJSON()] : [] }] };
    const metadata = { actor: this.actor.uuid, item: this.id, action: id, targets, rolls };
    shared.message = await roll.toMessage({
      speaker: ChatMessage.getSpeaker({ actor: this.actor }),
      flags: { pf1: { metadata } },
    });
    Hooks.callAll("pf1PostActionUse", actionUse, shared.message);
    return actionUse;
  }
}

export class ChatMessagePF extends ChatMessage {
  get systemRolls() {
    const attacks = this.flags.pf1?.metadata?.rolls.attacks ?? [];
    return { attacks: attacks.map(({ damage }) => ({ damage: damage.map(Roll.fromData) })) };
  }

  /** Version 10 keeps an action's fields under `data`. */
  get actionSource() {
    const id = this.flags.pf1?.metadata?.action;
    const data = this.itemSource?.system.actions.find(({ _id }) => _id === id);
    return isV11() ? data : data && { data };
  }

  get itemSource() {
    const id = this.flags.pf1?.metadata?.item;
    return id ? this.speakerActor?.items.get(id) : null;
  }
}
