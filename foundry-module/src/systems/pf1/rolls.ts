/** Pathfinder 1's saves and checks through its own dialogs. */
import { callMethod } from "../../foundry/api";
import type { SheetRoll } from "../game-system";

const ROLLS: Record<string, [method: string, id: string]> = {
  fort: ["rollSavingThrow", "fort"],
  con_bonus: ["rollAbilityTest", "con"],
  heal: ["rollSkill", "hea"],
};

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
