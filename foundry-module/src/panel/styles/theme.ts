import { css, unsafeCSS } from "lit";
import widgets from "../../widgets/widgets.css" with { type: "text" };

export const themeStyles = css`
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
  :host([theme="light"]) { color-scheme: light; }
  :host([theme="dark"]) { color-scheme: dark; }

  *, ::before, ::after { box-sizing: border-box; }
  h1, h2, p, ul, ol, dl, dd, figure, fieldset, legend { margin: 0; padding: 0; }
  ul, ol { list-style: none; }
  strong, b, h1, h2 { font-weight: 600; }
  :focus-visible { outline: 2px solid var(--focus); outline-offset: 1px; }

  .hint, small { color: var(--muted); font-size: 12px; }
  .caution { color: var(--amber); }
  .padded { padding: 10px 14px; }
  .stack { display: flex; flex-direction: column; gap: 10px; }
  .cluster { display: flex; flex-wrap: wrap; align-items: center; gap: 6px; }
  .cluster:has(> .field, > .cell) { align-items: end; gap: 8px; }
  .cluster[hidden] { display: none; }
  .wide { flex-basis: 100%; }
  .trailing { margin-inline-start: auto; }
`;
