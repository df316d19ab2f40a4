import { css } from "lit";

/** Events, history, previews, reports and odds. */
export const historyStyles = css`
  dl { display: grid; grid-template-columns: fit-content(35%) 1fr; gap: 5px 14px; overflow-wrap: anywhere; }
  dt { color: var(--muted); }
  .report dt, .preview dt { color: inherit; font-weight: 600; }
  .report summary { color: var(--muted); font-size: 12px; }

  .event { display: flex; align-items: start; gap: 8px; padding: 1px 0; overflow-wrap: anywhere; }
  .event .blow { color: var(--muted); font-size: 12px; }
  .event[data-refused] { color: var(--amber); }
  .roll { display: flex; align-items: center; gap: 5px; color: var(--muted); font-size: 12px; }
  .roll[data-passed="true"] > .bleedout-icon { color: var(--green); }
  .roll[data-passed="false"] > .bleedout-icon { color: var(--red); }
  .roll button { height: 24px; margin-block: -2px; padding: 0 5px; font-weight: 400; text-decoration: underline dotted; }
  .differences { display: flex; flex-wrap: wrap; gap: 0 6px; }
  .differences li:not(:last-child)::after { content: " ·"; margin-inline-start: 2px; color: var(--muted); }

  .history > li { padding: 7px 12px 9px 14px; border-bottom: 1px solid var(--line); }
  .history .heading { display: flex; flex-wrap: wrap; align-items: center; gap: 4px; }
  .history .what { flex: 1 1 200px; min-width: 0; overflow-wrap: anywhere; }
  .history .what > * { margin-inline-end: 3px; }
  .history .heading > button { height: 24px; padding: 0 8px; font-size: 12px; }
  .history q { display: block; margin-bottom: 3px; color: var(--muted); font-style: italic; overflow-wrap: anywhere; }
  .history .inset { margin-top: 8px; border-color: var(--edge); background: var(--raised); }
  [data-undone] :is(.events, .what > strong) { color: var(--muted); text-decoration: line-through; }
  .pager { justify-content: center; padding: 10px; }
  .pager:not(:has(button)) { display: none; }
  .drawer .history { border: 1px solid var(--line); border-bottom: 0; background: var(--surface); }
  .drawer .empty { padding: 12px; }

  .comparison { display: flex; flex-wrap: wrap; align-items: start; gap: 8px 18px; }
  .comparison table { flex: 3 1 310px; border-collapse: collapse; }
  .comparison th { font-weight: 400; text-align: start; overflow-wrap: anywhere; }
  .comparison tr { height: 26px; }
  .comparison td { padding: 0 0 0 8px; }
  .comparison td:last-child { width: 1%; text-align: end; }
  .comparison .share { width: 22%; }
  .comparison .figure { width: 48px; font-weight: 600; text-align: end; }
  .comparison button { height: 24px; padding: 0 6px; font-size: 12px; }
  .comparison figure { flex: 2 1 240px; max-width: 380px; }
  .comparison figcaption { text-align: center; }
  rect.series { fill: var(--series); }
  .chart { display: block; width: 100%; fill: var(--muted); font-size: 11px; }
  .chart .grid { stroke: var(--edge); stroke-width: 0.5; }
  .chart .curve { fill: none; stroke: var(--series); stroke-width: 2; stroke-linejoin: round; }
  [data-series="0"] { --series: light-dark(#b3222f, #e5555f); }
  [data-series="1"] { --series: light-dark(#2d8a5a, #58b583); }
  [data-series="2"] { --series: light-dark(#3573c9, #7aa9ec); }
  [data-series="3"] { --series: light-dark(#c07c14, #dfa24b); }
  [data-series="4"] { --series: light-dark(#8555c4, #b594ea); }
  [data-series="5"] { --series: light-dark(#14899a, #4fc3d1); }
  [data-series="6"] { --series: light-dark(#b5488f, #e58ac4); }
`;
