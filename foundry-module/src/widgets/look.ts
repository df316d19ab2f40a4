/** What anyone can see of a creature on its token: its wound level and its conditions. */
import { html } from "lit";
import { isBirthright, type View } from "../client/types";
import { say } from "../words";

export interface Look {
  wound: string | null;
  conditions: string[];
}

const TONES: Record<string, string> = {
  unhurt: "well",
  stable: "well",
  light: "hurt",
  moderate: "hurt",
  serious: "grave",
  critical: "grave",
  bleeding: "grave",
  dying: "grave",
  dead: "dead",
};

export function lookOf(view: View): Look {
  return { wound: isBirthright(view) ? view.wound : null, conditions: view.conditions };
}

export function badges({ wound, conditions }: Look) {
  const badge = (kind: string, id: string) =>
    html`<span class="bleedout-badge" data-tone=${TONES[id] ?? "plain"}>${say(`${kind}.${id}`)}</span> `;
  return [
    wound && !conditions.includes(wound) ? badge("wound", wound) : "",
    conditions.map((condition) => badge("condition", condition)),
  ];
}

/** Unlike a look, these are for the GM and a player character's own screens. */
export function poolsOf(view: View) {
  const pool = (name: "hp" | "wp", value: number, max: number) => {
    return { name, value, max, text: `${String(value).replace("-", "−")} / ${max}` };
  };
  const wp = isBirthright(view) && view.wp !== null ? [pool("wp", view.wp, view.max_wp ?? 0)] : [];
  return [pool("hp", view.hp, view.max_hp), ...wp];
}

export function sayPools(view: View): string {
  const pools = poolsOf(view).map(({ name, text }) => `${say(`character.${name}`)} ${text}`);
  const unbroken = pools.map((pool) => pool.replaceAll(" ", "\u00a0"));
  return say("prompt.leaves", { pools: unbroken.join(", ") });
}
