/** Reads a creature's view by its ruleset's manifest. */
import { html, nothing } from "lit";
import type { Manifest, TokenIcon } from "../client/protocol";
import type { View } from "../client/types";
import { lookUp, say, sayPhrase } from "../words";

/** What anyone can see on a creature's token: its wound level, if any, and its conditions. */
export interface Look {
  wound: string | null;
  conditions: string[];
}

export function lookOf({ display: { levels } }: Manifest, view: View): Look {
  const wound = levels && (view[levels.field] as string | null);
  return { wound, conditions: view.conditions };
}

export const sayCondition = (condition: string): string => say(`condition.${condition}`);

/** Empty if there is no wound level, or if a condition of the same name already says it. */
export function sayLevel({ display: { levels } }: Manifest, { wound, conditions }: Look): string {
  return levels && wound && !conditions.includes(wound) ? say(`${levels.field}.${wound}`) : "";
}

export interface Badge {
  text: string;
  tone?: string;
  /** Shown when the badge is pointed at. */
  about?: string;
}

export function badgesOf(manifest: Manifest, look: Look): Badge[] {
  const { display, conditions } = manifest;
  return [
    { text: sayLevel(manifest, look), tone: display.levels?.levels[look.wound ?? ""]?.tone },
    ...look.conditions.map((name) => ({ text: sayCondition(name), tone: conditions[name]?.tone })),
  ].filter(({ text }) => text);
}

export const badge = ({ text, tone = "plain", about }: Badge): unknown =>
  html`<span class="bleedout-badge" data-tone=${tone} title=${about || nothing}>${text}</span> `;

export const badges = (manifest: Manifest, look: Look): unknown =>
  badgesOf(manifest, look).map(badge);

/** Empty if the ruleset does not say what the condition does. */
export const aboutCondition = (condition: string): string =>
  lookUp(`about.condition.${condition}`) ?? "";

export const aboutLevel = (icon: TokenIcon | null | undefined): string =>
  lookUp(`about.${icon?.label}`) ?? "";

/** Each says what it does when it is pointed at. */
export function explainedBadges(manifest: Manifest, look: Look): unknown {
  const icon = manifest.display.levels?.levels[look.wound ?? ""]?.token;
  const level = sayLevel(manifest, look) ? [aboutLevel(icon)] : [];
  const abouts = [...level, ...look.conditions.map(aboutCondition)];
  return badgesOf(manifest, look).map((each, place) => badge({ ...each, about: abouts[place] }));
}

/** A line for each of these fields that is not 0 or empty. A list is summed. */
export function sayFigures(view: View, fields: string[]): string[] {
  return fields.flatMap((field) => {
    const total = [view[field]].flat().reduce((sum: number, n) => sum + Number(n), 0);
    return total ? say(`figure.${field}`, { amount: Math.abs(total) }) : [];
  });
}

/** A line for each damaged ability, such as "Strength −2". */
export function sayLastingDamage({ display: { lasting } }: Manifest, view: View): string[] {
  // After a change of ruleset, a player's flag has the old view until the actor is painted.
  const damage = (view[lasting ?? ""] ?? {}) as Record<string, number>;
  return Object.entries(damage).map(([ability, amount]) =>
    sayPhrase({ key: "view.lasting", facts: { ability, amount } }),
  );
}
