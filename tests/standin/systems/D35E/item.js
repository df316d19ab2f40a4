import { element } from "../../client/common/html.js";
import { Item } from "../../client/documents/actor.js";
import { ItemUse } from "./rolls.js";

export class Item35E extends Item {
  get hasAttack() {
    return /^[mr][ws]ak$/.test(this.system.actionType);
  }

  async update(data, options = {}) {
    const updated = await super.update(data, options);
    await this.actor?.refresh(options);
    return updated;
  }

  get uses() {
    return new ItemUse(this);
  }

  use() {
    return this.uses.use();
  }

  async _postCard() {
    const roll = await new Roll(this.system.damage?.parts[0][0] ?? "1d8").evaluate();
    const heals = this.system.actionType === "heal";
    const button = {
      "data-action": "applyDamage",
      "data-value": heals ? 1 : roll.total,
      "data-json": JSON.stringify([{ roll, damageTypeUid: heals ? "energy-positive" : null }]),
    };
    const targets = [...game.user.targets].map(({ id }) =>
      element("img", { "data-target": id, alt: "" }),
    );
    const ids = { "data-actor-id": this.actor.id, "data-item-id": this.id };
    const card = element(
      "div.D35E.chat-card.item-card",
      ids,
      this.name,
      ...targets,
      element("button", button, "Apply"),
    );
    await roll.toMessage({
      content: card.outerHTML,
      speaker: ChatMessage.getSpeaker({ actor: this.actor }),
    });
  }
}
