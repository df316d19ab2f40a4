/** The sheet's saves and checks, made through its own dialogs. */
import { callMethod } from "../../foundry/api";
import type { SheetRoll } from "../game-system";

const ROLLS: Record<string, [method: string, config: object]> = {
  fort: ["rollSavingThrow", { ability: "con" }],
  con_bonus: ["rollAbilityCheck", { ability: "con" }],
  heal: ["rollSkill", { skill: "med" }],
  death_save: ["rollDeathSave", {}],
};

export function sheetRoll(actor: Actor, value: string): SheetRoll | undefined {
  const [method, config] = ROLLS[value] ?? [];
  if (!method) return undefined;
  return {
    takesBonus: true,
    isCaptured: value === "death_save",
    async open(target, bonus) {
      const rolls = [{ parts: bonus ? [String(bonus)] : [] }];
      const given = { ...config, ...(target !== undefined && { target }), rolls };
      return (await callMethod<Promise<Roll[] | null>>(actor, method, given))?.[0];
    },
  };
}
