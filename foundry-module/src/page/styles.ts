import { css } from "lit";

export const pageStyles = css`
  :host { display: flex; flex-direction: column; background: var(--ground); }
  :host([theme="light"]) { color-scheme: light; }
  :host([theme="dark"]) { color-scheme: dark; }
  header, main { width: 100%; max-width: 1040px; margin: 0 auto; }
  header { display: flex; flex: none; align-items: center; gap: 8px; height: 44px; padding: 0 8px 0 14px; }
  header > .bleedout-icon { width: 20px; height: 20px; color: var(--red-solid); fill: currentColor; }
  h1 { flex: 1; overflow: hidden; font-size: 15px; text-overflow: ellipsis; white-space: nowrap; }
  h1 span { margin-inline-start: 6px; color: var(--muted); font-size: 13px; font-weight: 400; }
  main { flex: 1; min-height: 0; overflow-y: auto; }
  main:not(:has(bleedout-panel)) { padding: 4vh 12px; scroll-padding-bottom: 110px; }

  .card { max-width: 480px; margin: 0 auto 14px; padding: 20px; border: 1px solid var(--line); border-radius: 10px; background: var(--surface); }
  .card h2 { font-size: 16px; }
  .card p { color: var(--muted); }
  .card .warning { padding: 8px 10px; border-radius: var(--radius); background: var(--red-wash); color: var(--red); overflow-wrap: anywhere; }
  .worlds { display: grid; grid-template-columns: 100%; gap: 6px; }
  .worlds button { justify-content: space-between; width: 100%; min-height: 40px; }
  .worlds button:has(.which) { flex-wrap: wrap; gap: 0 6px; height: auto; padding-block: 6px; }
  .worlds .which { width: 100%; overflow-wrap: anywhere; text-align: start; white-space: normal; }
  .worlds strong { overflow: hidden; text-overflow: ellipsis; }

  .card small { color: var(--muted); font-size: 12px; }
  .card .inset p { color: var(--ink); }
  .rows:not(:has(li)), .findings:not(:has(li)) { display: none; }
  .rows > li { padding: 6px 0; border-bottom: 1px solid var(--line); }
  .rows .name { flex: 1 1 190px; overflow-wrap: anywhere; }
  .rows small { display: block; }
  .card .cluster > button { max-width: 100%; height: auto; min-height: 28px; white-space: normal; }
  .field > input[type="file"] { height: auto; padding: 4px; }
  .checklist { display: grid; grid-template-columns: 100%; gap: 12px; overflow-wrap: anywhere; }
  .checklist > li { display: flex; gap: 10px; }
  .checklist > li > .stack { flex: 1; min-width: 0; gap: 6px; }
  .checklist > li > .bleedout-icon { flex: none; width: 18px; height: 18px; color: var(--muted); }
  .checklist > .done > .bleedout-icon { color: var(--green); }
  .checklist > .failed > .bleedout-icon, .failed strong { color: var(--red); }
  .news { position: sticky; bottom: 0; max-width: 480px; margin: 0 auto; overflow-wrap: anywhere; }
  .news p { padding: 10px 14px; border: 1px solid var(--blue); border-radius: 10px; background: var(--blue-wash); }
  .news .warning { border-color: var(--red); background: var(--red-wash); color: var(--red); }
  .news progress { display: block; width: 100%; margin-top: 6px; accent-color: var(--blue); }

  @media (height < 480px) {
    header { height: 34px; }
  }

  @media (width > 1060px) {
    main:has(bleedout-panel) { margin-bottom: 14px; border: 1px solid var(--line); border-radius: 10px; }
  }
`;
