/** The values that Pathfinder 1 and D35E, its descendant, keep in the same places. */
import { numberAt } from "../foundry/api";
import { PENALISED } from "./modifier";
import type { SheetValues } from "./values";

/** Both lower the modifier and leave the score, so the penalty never reaches what we read. */
export const penalisedModifiers = (): string[] =>
  PENALISED.map((ability) => `system.abilities.${ability}.mod`);

export function thirdEditionValues(actor: Actor): Omit<SheetValues, "str" | "con" | "size"> {
  const heal = numberAt(actor, "system.skills.hea.mod");
  return {
    level: numberAt(actor, "system.attributes.hd.total"),
    fort: numberAt(actor, "system.attributes.savingThrows.fort.total"),
    heal,
    con_bonus: numberAt(actor, "system.abilities.con.mod"),
    first_aid: heal,
    first_aid_ranks: numberAt(actor, "system.skills.hea.rank"),
  };
}
