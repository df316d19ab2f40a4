import { html, svg, type TemplateResult } from "lit";
import type { Choice } from "../../client/protocol";
import { say, sayChance, sayDuration } from "../../words";

const [LEFT, RIGHT, TOP, BOTTOM] = [38, 292, 8, 118];
const COLOURS = 6;

export const seriesOf = (index: number): number => (index === 0 ? 0 : 1 + ((index - 1) % COLOURS));

/** The chance of being alive against time, a line for each choice. */
export function survivalChart(choices: Choice[]): TemplateResult {
  const span = Math.max(60, ...choices.flatMap(({ curve }) => curve.map(([seconds]) => seconds)));
  const x = (seconds: number) => LEFT + ((RIGHT - LEFT) * seconds) / span;
  const y = (alive: number) => BOTTOM - (BOTTOM - TOP) * alive;
  const line = ({ curve }: Choice, index: number) => {
    const points = curve.map(([seconds, alive]) => `${x(seconds)},${y(alive)}`);
    const path = `M${LEFT},${TOP} ${points.join(" ")} H${RIGHT}`;
    return svg`<path class="curve" data-series=${seriesOf(index)} d=${path} />`;
  };
  const gridLine = (alive: number) =>
    svg`<path class="grid" d="M${LEFT},${y(alive)} H${RIGHT}" />
      <text x=${LEFT - 5} y=${y(alive) + 3} text-anchor="end">${sayChance(alive)}</text>`;
  return html`<svg class="chart" viewBox="0 0 300 136" role="img"
    aria-label=${say("panel.odds.chart", { span: sayDuration(span) })}>
    ${[0, 0.5, 1].map(gridLine)}${choices.map(line).reverse()}
    <text x=${LEFT} y="132">${say("panel.odds.now")}</text>
    <text x=${RIGHT} y="132" text-anchor="end">${sayDuration(span)}</text>
  </svg>`;
}
