/** The sheet's saves and checks through its own dialogs. */
import { callMethod } from "../../foundry/api";
import type { SheetRoll } from "../game-system";

export function sheetRoll(actor: Actor, value: string): SheetRoll | undefined {
  type Rolled = Promise<Roll | undefined>;
  const rolls: Record<string, SheetRoll["open"]> = {
    fort: (dc) => callMethod<Rolled>(actor, "rollSavingThrow", "fort", null, dc ?? null),
    heal: (target) => callMethod<Rolled>(actor, "rollSkill", "hea", { target }),
  };
  const open = rolls[value];
  return open && { takesBonus: false, open };
}
