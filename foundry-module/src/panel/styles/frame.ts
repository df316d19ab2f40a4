import { css } from "lit";

export const frameStyles = css`
  .frame { container-type: size; display: flex; flex-direction: column; height: 100%; }
  [role="tabpanel"] { display: flex; flex: 1; flex-direction: column; min-height: 0; outline: 0; }
  .scroller { flex: 1; min-height: 0; overflow-y: auto; scrollbar-width: thin; }
  .scroller > p { padding: 10px 14px; }
  .scroller > .inset, .suggestion { margin: 10px 12px; }
  .scroller > .inset { background: var(--raised); }

  .tab-bar {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: 0 8px 0 4px;
    border-bottom: 1px solid var(--line);
    background: var(--ground);
  }
  [role="tablist"] { display: flex; flex: 1; flex-wrap: wrap; }
  button[role="tab"] {
    height: 38px;
    padding: 0 12px;
    border: 0;
    border-radius: 0;
    background: none;
    color: var(--muted);
    outline-offset: -3px;
  }
  button[role="tab"][aria-selected="true"] { color: var(--ink); box-shadow: inset 0 -2px var(--red-solid); }

  .waiting { flex: none; max-height: 40%; overflow-y: auto; scrollbar-width: thin; }
  .notice {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: 4px 10px;
    padding: 6px 12px 6px 14px;
    border-bottom: 1px solid color-mix(in srgb, var(--tone), transparent 75%);
    background: var(--amber-wash);
    animation: arrive 0.5s;
    --tone: var(--amber);
  }
  .notice[data-kind="death"], .notice[data-kind="outage"] { background: var(--red-wash); --tone: var(--red); }
  .notice[data-kind="downtime"], .notice[data-kind="paused"] { background: var(--blue-wash); --tone: var(--blue); }
  .notice > .bleedout-icon { margin-top: 7px; color: var(--tone); }
  .notice > .text { flex: 1 1 220px; min-width: 0; padding: 5px 0; overflow-wrap: anywhere; }
  .notice > .cluster { justify-content: end; margin-inline-start: auto; }
  .notice .differences { font-size: 12px; }
  .notice details[open] + .key-events, .key-events .rule { display: none; }
  button.fold { display: none; flex-wrap: nowrap; align-items: center; justify-content: start; gap: 6px; height: 34px; border-width: 0 0 1px; border-radius: 0; animation: none; }
  .fold > strong { overflow: hidden; text-overflow: ellipsis; }
  .notice.fold > .bleedout-icon { margin: 0; }
  .fold[aria-expanded="true"] > .bleedout-icon { rotate: 90deg; }

  /* A notice pushes the list down, so it ignores a click that was on its way to a row. */
  @keyframes arrive { from, to { pointer-events: none; } }

  /* Above the notices, or "Confirm death" would appear where "Next round" was. */
  .toolbar { flex: none; order: -1; padding: 7px 12px; border-bottom: 1px solid var(--line); }
  .toolbar > .tick { margin-inline-start: -6px; }
  .toolbar > [type="search"] { flex: 1 1 80px; width: 0; max-width: 200px; }
  .toolbar > [type="search"]:last-child { margin-inline-start: auto; }

  .bulk {
    flex: none;
    max-height: 60%;
    padding: 8px 12px;
    overflow-y: auto;
    border-top: 1px solid var(--blue);
    background: var(--blue-wash);
  }
  .bulk .count { flex: 1 1 120px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }

  .latest, .trouble { display: flex; align-items: center; gap: 6px; padding: 0 12px 0 14px; }
  .latest { flex: none; height: 46px; border-top: 1px solid var(--line); background: var(--ground); }
  .latest p {
    display: -webkit-box;
    flex: 1;
    overflow: hidden;
    color: var(--muted);
    font-size: 12px;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
  }
  .trouble { gap: 10px; padding-block: 5px; background: var(--red-wash); color: var(--red); }
  .trouble > div { flex: 1; overflow-wrap: anywhere; }

  .suggestion {
    display: flex;
    align-items: center;
    gap: 10px;
    min-height: 42px;
    padding: 6px 7px 6px 12px;
    border-radius: 8px;
    background: var(--green-wash);
  }
  .suggestion p { flex: 1; overflow-wrap: anywhere; }

  @container (width < 480px) {
    button[role="tab"] { padding: 0 6px; font-size: 12.5px; }
    .tab-bar { padding-inline-end: 2px; }
    .latest .quiet { display: none; }
    .bulk .count { flex-basis: 80%; order: -2; }
    .bulk .count ~ .square { order: -1; }
    .bulk .quick { margin-inline-start: auto; }
  }

  /* There is no room for the pause button, which the Settings tab also has. */
  @container (width < 400px) {
    .tab-bar > .square { display: none; }
    button[role="tab"] { flex: 1 0 auto; gap: 2px; padding: 0 2px; font-size: 11.5px; }
    .toolbar .segments button { padding: 0 6px; }
  }

  @container (height < 420px) or ((height < 600px) and (width < 480px)) {
    button.fold { display: flex; }
    .fold[aria-expanded="false"] + .waiting { display: none; }
    .fold[aria-expanded="true"] + .waiting { flex: 0 1 auto; max-height: none; }
    button[role="tab"] { height: 32px; }
    .toolbar { padding-block: 3px; }
    .latest { height: 38px; }
  }
`;
