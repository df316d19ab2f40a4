/** Hit points and a ruleset's other bars. They are for the GM and a character's own player. */
import { html, svg, type TemplateResult } from "lit";
import type { Manifest } from "../client/protocol";
import type { View } from "../client/types";
import { numeral, say } from "../words";

export interface Pool {
  name: string;
  label: string;
  value: number;
  max: number;
  /** Such as "3 / 8". */
  text: string;
  /** The field of the view that counts what goes beyond the empty pool. */
  overflow: string | null;
}

export function poolsOf({ display }: Manifest, view: View): Pool[] {
  return [{ value: "hp", max: "max_hp", overflow: null }, ...display.bars].flatMap((bar) => {
    const [value, max] = [view[bar.value], Number(view[bar.max])];
    if (typeof value !== "number") return [];
    const [label, text] = [say(`short.${bar.value}`), `${numeral(value)} / ${max}`];
    return { name: bar.value, label, value, max, text, overflow: bar.overflow };
  });
}

/** Such as "That leaves HP 3 / 8." No pool is split over two lines. */
export function sayPools(manifest: Manifest, view: View): string {
  const pools = poolsOf(manifest, view).map(({ label, text }) =>
    `${label} ${text}`.replaceAll(" ", "\u00a0"),
  );
  return say("view.leaves", { pools: pools.join(", ") });
}

/** Each key is a colour's class, and each value its share of the bar, from left to right. */
export function bar(shares: Record<string, number>): TemplateResult {
  let end = 0;
  // It is SVG because the page's security policy forbids style attributes.
  return html`<svg class="bleedout-bar" aria-hidden="true">
    ${Object.entries(shares).map(([colour, share]) => {
      const width = 100 * Math.min(Math.max(share || 0, 0), 1);
      end += width;
      return svg`<rect class=${colour} x="${end - width}%" width="${width}%" height="100%" />`;
    })}
  </svg>`;
}

export function poolBar({ name, value, max }: Pool, view: View): TemplateResult {
  if (name !== "hp") return bar({ other: value / max });
  const whole = Math.max(max, value + view.temp_hp);
  return bar({ hp: value / whole, temp: view.temp_hp / whole });
}
