import { say, sayPhrase } from "../../words";

export const sayCondition = (condition: string): string =>
  say(condition === "treated" ? "panel.treated" : `condition.${condition}`);

export function sayLastingDamage(ability: string, amount: number): string {
  return sayPhrase({ key: "panel.lasting", facts: { ability, amount } });
}
