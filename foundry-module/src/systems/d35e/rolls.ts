/** The sheet's saves and checks through its own dialogs, and the wait before its attacks. */
import { callMethod, listen, wrap } from "../../foundry/api";
import type { Capture, SheetRoll } from "../game-system";

/** Its place among the arguments of `rollAttack`. */
const ROLL_DATA = 4;

interface UsableItem {
  actor: Actor | null;
  type: string;
  hasAttack: boolean;
  uses: object;
}

export function sheetRoll(actor: Actor, value: string): SheetRoll | undefined {
  type Rolled = Promise<Roll | undefined>;
  const rolls: Record<string, SheetRoll["open"]> = {
    fort: (dc) => callMethod<Rolled>(actor, "rollSavingThrow", "fort", null, dc ?? null),
    heal: (target) => callMethod<Rolled>(actor, "rollSkill", "hea", { target }),
  };
  const open = rolls[value];
  return open && { takesBonus: false, open };
}

/** The class that rolls attacks is reached through an item, since the system does not expose it. */
export function holdForExertion(capture: Capture): void {
  /** Each actor's latest use of an item. All the attacks of a full attack share its verdict. */
  const uses = new Map<string, { verdict?: Promise<boolean> }>();
  const mayRoll = ({ actor, type, hasAttack }: UsableItem) => {
    const use = actor && uses.get(actor.uuid);
    if (!use || !(hasAttack || type === "spell")) return true;
    use.verdict ??= capture.mayAct(actor);
    return use.verdict;
  };
  let isPatched = false;
  listen("D35E.ItemUse.preUseItem", (item: UsableItem) => {
    if (item.actor) uses.set(item.actor.uuid, {});
    if (isPatched) return;
    isPatched = true;
    wrap<{ item: UsableItem }, unknown[]>(
      Object.getPrototypeOf(item.uses),
      "rollAttack",
      async (use, original, ...args) =>
        (await mayRoll(use.item))
          ? original(...args)
          : { rolled: false, rollData: args[ROLL_DATA] },
    );
  });
}
