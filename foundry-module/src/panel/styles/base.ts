import { css, unsafeCSS } from "lit";
import widgets from "../../widgets/widgets.css" with { type: "text" };

/** Text, layout helpers and controls, for both the panel and its page. */
export const baseStyles = css`
  ${unsafeCSS(widgets)}

  :host {
    display: block;
    height: 100%;
    background: var(--surface);
    color: var(--ink);
    font: 400 13px / 1.4 system-ui, "Segoe UI", "Noto Sans", sans-serif;
    font-variant-numeric: tabular-nums;
    text-align: start;
    text-shadow: none;
    scrollbar-color: var(--edge) transparent;
  }

  *, ::before, ::after { box-sizing: border-box; }
  h1, h2, p, ul, ol, dl, dd, figure, fieldset, legend { margin: 0; padding: 0; }
  ul, ol { list-style: none; }
  strong, b, h1, h2 { font-weight: 600; }
  :focus-visible { outline: 2px solid var(--focus); outline-offset: 1px; }

  .hint { color: var(--muted); font-size: 12px; }
  .caution { color: var(--amber); }
  .stack { display: flex; flex-direction: column; gap: 10px; }
  .cluster { display: flex; flex-wrap: wrap; align-items: center; gap: 6px; }
  .cluster:has(> .field, > .cell) { align-items: end; gap: 8px; }
  .cluster[hidden] { display: none; }
  .wide { flex-basis: 100%; }
  .trailing { margin-inline-start: auto; }

  :is(.cluster, .roll) > button[aria-expanded="true"], .marks > [aria-pressed="true"] {
    border-color: var(--blue);
    background: var(--blue-wash);
    color: var(--blue);
  }
  .marks > [aria-pressed] { border-radius: 14px; }
  .marks > [aria-pressed="mixed"] { border: 1px dashed var(--blue); color: var(--blue); }
  .marks > .danger { margin-inline-start: auto; }

  input:user-invalid { border-color: var(--red); }
  input[type="number"] { width: 64px; }
  input[type="checkbox"], input[type="radio"] {
    flex: none;
    width: 15px;
    height: 15px;
    accent-color: var(--blue);
    cursor: pointer;
  }
  :host textarea { height: auto; padding-block: 5px; resize: vertical; }
  summary { cursor: pointer; }

  .field { display: flex; flex-direction: column; gap: 2px; min-width: 72px; }
  .field > span { color: var(--muted); font-size: 11.5px; white-space: nowrap; }
  .field > input { width: 0; min-width: 100%; }
  .field > input:disabled { display: none; }
  .field.text { flex: 1 1 130px; }
  .field.numbers, .field.faces { min-width: 84px; }
  .flag { display: inline-flex; align-items: center; gap: 6px; min-height: 28px; cursor: pointer; }

  .segments {
    display: inline-flex;
    flex-wrap: wrap;
    padding: 2px;
    border-radius: 7px;
    background: color-mix(in srgb, var(--ink), transparent 93%);
  }
  .segments button { height: 24px; padding: 0 9px; border: 0; background: none; color: var(--muted); }
  .segments button[aria-pressed="true"], .segments button[aria-pressed="true"]:hover {
    background: light-dark(#fff, #45424e);
    color: var(--ink);
    box-shadow: 0 1px 2px #0003;
  }

  .inset {
    padding: 10px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--surface);
  }
  .inset:not(.stack) { display: flex; flex-wrap: wrap; align-items: end; gap: 8px; }
  .tag, .rule {
    flex: none;
    padding: 0 4px;
    border-radius: 3px;
    font-size: 10.5px;
    font-weight: 600;
    line-height: 16px;
  }
  .tag { background: var(--blue-wash); color: var(--blue); }
  .rule { min-width: 28px; border: 1px solid var(--line); color: var(--muted); text-align: center; }

  .rule:empty { visibility: hidden; }

  .empty { display: grid; justify-items: center; gap: 6px; padding: 44px 24px; text-align: center; }
  .empty > .bleedout-icon { width: 30px; height: 30px; color: var(--edge); stroke-width: 1; }
  .empty h2 { font-size: 15px; }
  .empty p { max-width: 46ch; color: var(--muted); }

  @media (pointer: coarse) {
    button, select, input:not([type="checkbox"], [type="radio"]) { min-height: 34px; }
    /* Phones zoom in on a focused field with smaller text. */
    input, select, textarea { font-size: 16px; }
  }
`;
