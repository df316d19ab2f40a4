import { html, nothing, svg, type TemplateResult } from "lit";
import { type Creature, isBirthright } from "../../client/types";
import { say } from "../../words";
import { numeral } from "./controls";
import { pendingView } from "./waits";

interface Stretch {
  kind: string;
  share: number;
}

/** SVG, because the page's security policy forbids style attributes. */
export function bar(stretches: Stretch[]): TemplateResult {
  let start = 0;
  return html`<svg class="bar" aria-hidden="true">
    ${stretches.map(({ kind, share }) => {
      const width = 100 * Math.min(Math.max(share, 0), 1);
      start += width;
      return svg`<rect class=${kind} x="${start - width}%" width="${width}%" height="100%" />`;
    })}
  </svg>`;
}

function pool(name: "hp" | "wp", stretches: Stretch[], figures: unknown): TemplateResult {
  return html`<div class="pool" data-pool=${name}>
    <span class="label" title=${say(`pool.${name}`)}>${say(`panel.short.${name}`)}</span>
    ${bar(stretches)}<span class="figures">${figures}</span>
  </div>`;
}

const outOf = (value: number, most: number) => html`<b>${numeral(value)}</b>/${most}`;

function hitPoints({ view }: Creature): TemplateResult {
  const { hp, max_hp, temp_hp } = view;
  const whole = Math.max(max_hp, hp + temp_hp);
  const stretches = [
    { kind: "hp", share: hp / whole },
    { kind: "temp", share: temp_hp / whole },
  ];
  const temporary = html`<i title=${say("pool.temp_hp")}>+${temp_hp}</i>`;
  return pool("hp", stretches, html`${outOf(hp, max_hp)}${temp_hp ? temporary : nothing}`);
}

/** How much of the way from 0 hit points to death is left. */
function lifeLeft({ view, details }: Creature): unknown {
  const line = details.status.death_at;
  if (!line || view.hp > 0) return nothing;
  return html`<div class="pool" data-pool="death">
    <span class="label"></span>${bar([{ kind: "lethal", share: 1 - view.hp / line }])}
    <span class="figures">${say("panel.pool.death_at", { hp: numeral(line) })}</span>
  </div>`;
}

function woundPoints({ view }: Creature): unknown {
  if (!isBirthright(view) || view.wp === null || view.max_wp === null) return nothing;
  const { wp, max_wp, lethal } = view;
  if (lethal === 0) return pool("wp", [{ kind: "wp", share: wp / max_wp }], outOf(wp, max_wp));
  const figures = html`<b class="lethal">${say("panel.pool.lethal_count", { count: lethal })}</b>`;
  return pool("wp", [{ kind: "lethal", share: lethal / max_wp }], figures);
}

export function pools(stored: Creature): TemplateResult {
  const creature = { ...stored, view: pendingView(stored) };
  return html`<div class="pools">
    ${hitPoints(creature)}${woundPoints(creature)}${lifeLeft(creature)}
  </div>`;
}
