import { Hooks } from "../../client/common/hooks.js";
import { confirmed, formulaOf, rollDialog } from "../common.js";

/** Resolves to the roll. The caller can add no bonus, and taking 10 throws no die. */
export async function rollCheck(actor, modifier, ways = {}) {
  const chosen = await rollDialog({ ...ways, Roll: "1d20" });
  if (!chosen) return undefined;
  const roll = new Roll(formulaOf(chosen.dice, modifier, chosen.bonus));
  await roll.toMessage({ speaker: ChatMessage.getSpeaker({ actor }) });
  return roll;
}

export class ItemUse {
  constructor(item) {
    this.item = item;
  }

  /** A spell's slot is spent once its dialog is confirmed, whatever comes of the roll. */
  async use() {
    const { item } = this;
    const values = { customUse: false };
    Hooks.call("D35E.ItemUse.preUseItem", item, item.actor, values);
    if (values.customUse || !(await confirmed(item.name))) return;
    await this.rollAttack(false, null, false, item.actor, { item: item.system }, false);
    if (item.type === "spell")
      Hooks.call("D35E.ItemCharges.preAddCharges", item, null, { value: -1 }, game.userId);
  }

  async rollAttack(_fullAttack, _form, _temporaryItem, _actor, rollData) {
    const { item } = this;
    if (item.hasAttack)
      Hooks.call("D35E.ItemUse.preRollAllAttacks", item, rollData, [{ bonus: 0 }], game.userId);
    await item._postCard();
    return { rolled: true, rollData };
  }
}
