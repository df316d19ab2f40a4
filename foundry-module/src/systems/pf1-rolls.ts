/** Pathfinder 1's saves and checks through its own dialogs, and the wait before its attacks. */
import { callMethod, wrap } from "../foundry/api";
import type { Capture, SheetRoll } from "./game-system";

const ROLLS: Record<string, [method: string, id: string]> = {
  fort: ["rollSavingThrow", "fort"],
  con_bonus: ["rollAbilityTest", "con"],
  heal: ["rollSkill", "hea"],
};
/** Any of the system's codes above 0 ends the use. */
const DISABLED = 2;

interface ActionUse {
  actor: Actor | null;
  item: { type: string };
  action: { hasAttack: boolean };
}

export function sheetRoll(actor: Actor, value: string): SheetRoll | undefined {
  const [method, id] = ROLLS[value] ?? [];
  if (!method) return undefined;
  return {
    takesBonus: true,
    async open(_dc, bonus) {
      const options = { skipDialog: false, bonus: bonus ? String(bonus) : "" };
      const message = await callMethod<Promise<ChatMessage | undefined>>(
        actor,
        method,
        id,
        options,
      );
      return message?.rolls[0];
    },
  };
}

/** This is the last check after the dialog. The system's own hook comes once the dice are rolled. */
export function holdForExertion(capture: Capture): void {
  const { prototype } = Reflect.get(globalThis, "pf1").actionUse.ActionUse;
  wrap<ActionUse, []>(prototype, "checkAttackRequirements", async (use, original) => {
    const fault = await original();
    const isStrenuous = use.action.hasAttack || use.item.type === "spell";
    return fault || !isStrenuous || (await capture.mayAct(use.actor)) ? fault : DISABLED;
  });
}
