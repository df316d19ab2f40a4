import { html, type TemplateResult } from "lit";
import { isBirthright, type View } from "../../service/types";
import { say, sayPhrase } from "../../words";
import { numeral } from "./controls";

function figures(view: View): Record<string, string> {
  const shared = { hp: numeral(view.hp), temp_hp: numeral(view.temp_hp) };
  const none = say("panel.none");
  const lasting = Object.entries(isBirthright(view) ? view.ability_damage : view.stat_damage)
    .map(([ability, amount]) => sayLastingDamage(ability, amount))
    .join(", ");
  const own: Record<string, string> = isBirthright(view)
    ? { wp: String(view.wp), lethal: String(view.lethal), wound: say(`wound.${view.wound}`) }
    : { bleeds: view.bleeds.join(" + ") || none };
  return { ...shared, ...own, lasting: lasting || none };
}

export function sayLastingDamage(ability: string, amount: number): string {
  return sayPhrase({ key: "panel.lasting", facts: { ability, amount } });
}

const conditions = (view: View) =>
  isBirthright(view) && view.treated ? [...view.conditions, "treated"] : view.conditions;

export const sayCondition = (condition: string): string =>
  say(condition === "treated" ? "panel.treated" : `condition.${condition}`);

/** What is different about a creature afterwards. */
export function differences(before: View, after: View): TemplateResult {
  const was = figures(before);
  const only = (view: View, other: View, words: string) =>
    conditions(view)
      .filter((condition) => !conditions(other).includes(condition))
      .map((condition) => say(words, { condition: sayCondition(condition) }));
  const lines = after.conditions.includes("dead")
    ? only(after, before, "panel.difference.gained")
    : [
        ...Object.entries(figures(after))
          .filter(([pool, value]) => value !== was[pool])
          .map(([pool, to]) => say(`panel.difference.${pool}`, { from: was[pool] ?? "", to })),
        ...only(after, before, "panel.difference.gained"),
        ...only(before, after, "panel.difference.lost"),
      ];
  return html`<ul class="differences">
    ${(lines.length ? lines : [say("panel.difference.none")]).map((line) => html`<li>${line}</li>`)}
  </ul>`;
}
