import { css } from "lit";

export const injuryEditorStyles = css`
  .injury-rules { gap: 6px; padding-inline-start: 23px; }
  .injury-rules .injury-field { width: 130px; }
  .injury-table, .injury-table li, .injury-field { min-width: 0; overflow-wrap: anywhere; }
  .injury-table > .cluster > input { flex: 1 1 120px; width: 0; }
  .injury-table > .cluster > select { flex: 0 1 170px; width: 170px; }
  .injury-table li { padding: 3px 0 6px; border-top: 1px solid var(--line); }
  .injury-table li > .inset { margin-top: 6px; }
  .injury-table .chances { padding-inline-start: 22px; }
  .injury-table input[type="file"] { height: auto; padding: 4px; }

  .injury-row { display: grid; grid-template-columns: fit-content(55%) 1fr auto; align-items: center; gap: 6px; }
  .injury-row > .hint { text-align: end; }
  .injury-row > [aria-expanded] {
    height: auto;
    min-height: 26px;
    padding: 0 4px 0 2px;
    color: var(--ink);
    font-weight: 600;
    text-align: start;
    white-space: normal;
  }
  .injury-row > [aria-expanded="true"] > svg { rotate: 90deg; }

  .injury-fields { display: flex; flex-wrap: wrap; gap: 8px; }
  .injury-fields > .number { flex: 1 1 72px; min-width: min-content; }
  .injury-fields > .text { flex: 4 1 170px; }
  .injury-field small { display: block; contain: inline-size; color: var(--red); }
  .injury-field small:not(:empty) { margin-top: 4px; }
  .injury-field :invalid { border-color: var(--red); }
`;
