/** Words a lasting injury. Its name and text are the GM's own, and must be shown as text. */
import { html, nothing } from "lit";
import type { Injury } from "../client/protocol";
import { lookUp, say, signed } from "../words";
import { sayCondition } from "./view";

/** An injury never changes Constitution, on which hit points depend. */
export const INJURED_ABILITIES = ["str", "dex", "int", "wis", "cha"] as const;

export const sayDaysLeft = ({ days }: Pick<Injury, "days">): string =>
  days === null ? say("injuries.until_mended") : say("injuries.days_left", { count: days });

/** Such as "Strength −2" and "Speed × 0.5". */
export function sayEffects({ effects }: Pick<Injury, "effects">): string[] {
  return [
    ...INJURED_ABILITIES.filter((ability) => effects[ability]).map(
      (ability) => `${say(`ability.${ability}`)} ${signed(effects[ability])}`,
    ),
    ...(effects.speed === 1 ? [] : [say("injuries.speed", { factor: effects.speed })]),
    ...effects.conditions.map((name) => (lookUp(`condition.${name}`) ? sayCondition(name) : name)),
  ];
}

/** What an injury does, and what ends it. */
export function sayEffectsAndCure(injury: Pick<Injury, "effects" | "cured_by">): string[] {
  const { cured_by: level } = injury;
  return [...sayEffects(injury), ...(level === null ? [] : [say("injuries.cured_by", { level })])];
}

export function injuryDetails(injury: Omit<Injury, "type">): unknown {
  const { text } = injury;
  const facts = sayEffectsAndCure(injury).join(" · ");
  return html`${facts ? html`<p class="bleedout-injury-facts">${facts}</p>` : nothing}
    ${text ? html`<p class="bleedout-injury-text">${text}</p>` : nothing}`;
}
