import { css } from "lit";

export const themeStyles = css`
  :host {
    --ground: light-dark(#f4f2ee, #141317);
    --surface: light-dark(#fffefc, #1c1b20);
    --raised: light-dark(#f3f0eb, #26242b);
    --field: light-dark(#ffffff, #131216);
    --line: light-dark(#e4dfd7, #2f2d36);
    --edge: light-dark(#c4bdb2, #4a4754);
    --ink: light-dark(#211e1b, #ece9e4);
    --muted: light-dark(#645e56, #a8a3ae);
    --focus: light-dark(#1f5fbf, #8ab4ff);
    --red: light-dark(#ae1f2b, #ff8d8d);
    --red-solid: light-dark(#b3222f, #c4333f);
    --red-wash: light-dark(#fce9e8, #3a1d22);
    --orange: light-dark(#c2570f, #f0904f);
    --amber: light-dark(#7a5200, #eec269);
    --amber-wash: light-dark(#fbf0d5, #342b18);
    --green: light-dark(#1d6a41, #7fd3a2);
    --green-wash: light-dark(#e2f3e8, #1a3025);
    --blue: light-dark(#22589f, #9cc0f5);
    --blue-wash: light-dark(#e7effa, #1d283a);
    --radius: 6px;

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

  .icon {
    flex: none;
    width: 14px;
    height: 14px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .hint, small { color: var(--muted); font-size: 12px; }
  .caution { color: var(--amber); }
  .padded { padding: 10px 14px; }
  .stack { display: flex; flex-direction: column; gap: 10px; }
  .cluster { display: flex; flex-wrap: wrap; align-items: center; gap: 6px; }
  .cluster:has(> .field, > .cell) { align-items: end; gap: 8px; }
  .wide { flex-basis: 100%; }
  .trailing { margin-inline-start: auto; }
`;
