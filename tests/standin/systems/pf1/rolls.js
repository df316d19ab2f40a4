import { formulaOf, rollDialog } from "../common.js";

/** Resolves to the chat message. Taking 10 throws the die all the same, and then sets its face. */
export async function d20Roll(actor, modifier, { skipDialog = false, bonus = "" } = {}) {
  const ways = { "Take 10": "10", Roll: "1d20" };
  const chosen = skipDialog ? { dice: "1d20", bonus } : await rollDialog(ways, bonus);
  if (!chosen) return undefined;
  const staticRoll = chosen.dice === "10" ? 10 : null;
  const roll = new Roll(formulaOf("1d20", modifier, chosen.bonus), {}, { staticRoll });
  if (staticRoll) roll.dice[0].results.push({ result: staticRoll, active: true });
  return roll.toMessage({ speaker: ChatMessage.getSpeaker({ actor }) });
}

export class ActionUse {
  constructor(shared) {
    Object.assign(this, { actor: shared.item.actor, ...shared, shared });
  }

  /** The code of a fault, such as too few charges, or 0. */
  checkAttackRequirements() {
    return 0;
  }
}
