import { css } from "lit";

export const settingsStyles = css`
  .settings { padding: 18px; columns: 300px 2; column-gap: 32px; }
  .settings > :is(p, .options) { column-span: all; }
  .settings > .options { padding-top: 18px; }
  .settings .caution { overflow-wrap: anywhere; }
  fieldset { min-width: 0; margin-bottom: 22px; border: 0; break-inside: avoid; }
  legend {
    width: 100%;
    margin-bottom: 10px;
    padding-bottom: 5px;
    border-bottom: 1px solid var(--line);
    font-size: 14px;
    font-weight: 600;
  }
  .choice-line { display: flex; gap: 9px; cursor: pointer; }
  .choice-line input { margin-top: 2px; }
  .choice-line strong { display: block; font-weight: 500; }

  .presets, .option-list { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(300px, 100%), 1fr)); }
  .presets { gap: 8px 32px; }
  button.preset {
    flex-direction: column;
    align-items: start;
    justify-content: start;
    gap: 2px;
    height: auto;
    padding: 8px 10px;
    font-weight: 400;
    text-align: start;
    white-space: normal;
  }
  button.preset[aria-pressed="true"] { border-color: var(--blue); box-shadow: 0 0 0 1px var(--blue); }

  .option-list { gap: 12px 32px; }
  .option > .hint { margin-top: 2px; }
  .option > :is(.field, .flag) { font-weight: 500; }
  .option > .field { flex-flow: row wrap; align-items: center; gap: 2px 6px; }
  .option > .field > span { flex: 1 1 130px; color: inherit; font-size: inherit; white-space: normal; }
  .option > .field > input { flex: none; min-width: 64px; }
  .option > :is(.numbers, .text) > input { min-width: 100px; }
  .option select { max-width: 100%; }
  .option:has(.house-rule) { margin-inline-start: -10px; padding-inline-start: 8px; border-inline-start: 2px solid var(--amber); }
  .house-rule { color: var(--amber); font-size: 12px; }
  .house-rule > button { height: 24px; color: var(--blue); }

  .review {
    display: flex;
    flex: none;
    flex-direction: column;
    max-height: 55%;
    border-top: 1px solid var(--blue);
    background: var(--blue-wash);
    overflow-wrap: anywhere;
  }
  .review h2 { font-size: 13px; }
  .review > .cluster { padding: 8px 12px 6px 18px; }
  .review > .cluster > h2 { flex: 1 1 90px; overflow: hidden; font-size: 14px; text-overflow: ellipsis; white-space: nowrap; }
  .review > .scroller { display: flex; flex: 0 1 auto; flex-wrap: wrap; gap: 10px 32px; padding: 0 18px 10px; outline-offset: -2px; }
  .review > .scroller > p { padding: 0; }
  .review .stack { flex: 2 1 220px; gap: 6px; }
  .review ul { padding-inline-start: 14px; list-style: disc; }
  .review .description { white-space: pre-line; }
  .at-once { padding: 6px 10px; border: 1px solid var(--line); border-radius: var(--radius); background: var(--surface); overflow-wrap: anywhere; }
  .deadliness { flex: 3 1 340px; min-width: 0; }
  .deadliness table { width: 100%; margin-bottom: 4px; border-collapse: collapse; table-layout: fixed; }
  .deadliness :is(th, td) { padding: 2px 6px 2px 0; text-align: start; vertical-align: baseline; }
  .deadliness thead th { color: var(--muted); font-size: 11.5px; font-weight: 400; overflow-wrap: normal; vertical-align: bottom; }
  .deadliness thead th:last-child { width: 34%; }
  .deadliness tbody tr { border-top: 1px solid var(--line); }
  .deadliness tbody th { overflow: hidden; font-weight: 500; text-overflow: ellipsis; white-space: nowrap; }
  .deadliness b { color: var(--tone); }
  .deadliness small { display: inline-flex; max-width: 100%; overflow: hidden; white-space: nowrap; }
`;
