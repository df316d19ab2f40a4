import { css } from "lit";

export const creatureStyles = css`
  .creature { border-bottom: 1px solid var(--line); --tone: transparent; }
  .creature[data-severity="1"] { --tone: var(--edge); }
  .creature[data-severity="2"] { --tone: light-dark(#d9b64e, #b39a4c); }
  .creature[data-severity="3"] { --tone: light-dark(#dd9a2b, #e0a63c); }
  .creature[data-severity="4"] { --tone: var(--orange); }
  .creature[data-severity="5"], .creature[data-severity="6"] { --tone: var(--red-solid); }
  .creature[data-open], .creatures .line:hover { background: var(--raised); }
  .creature[data-selected] > .line { background: var(--blue-wash); }
  .creature[data-severity="7"] .name { color: var(--muted); }
  .creature[data-severity="7"] :is(.portrait, .bleedout-bar) { filter: grayscale(1); }

  .line {
    display: grid;
    grid-template: "tick portrait about odds pools quick" / 28px 30px minmax(0, 1fr) 46px clamp(156px, 21cqw, 230px) auto;
    align-items: center;
    gap: 2px 8px;
    min-height: 50px;
    padding: 4px 12px 4px 6px;
    box-shadow: inset 3px 0 var(--tone);
  }
  .creatures .line { cursor: pointer; }
  .tick { display: grid; grid-area: tick; place-items: center; width: 28px; height: 28px; cursor: pointer; }
  .portrait {
    display: grid;
    grid-area: portrait;
    place-items: center;
    width: 30px;
    height: 30px;
    border-radius: 50%;
    background: color-mix(in srgb, var(--ink), transparent 92%);
    color: var(--muted);
    font-size: 11.5px;
    font-weight: 600;
    object-fit: cover;
  }
  [data-player] .portrait { background: var(--blue-wash); color: var(--blue); box-shadow: 0 0 0 1px var(--blue); }
  .about { grid-area: about; min-width: 0; overflow-wrap: anywhere; }
  .title { display: flex; flex-wrap: wrap; align-items: center; gap: 0 6px; }
  button.name, button.name:hover:enabled {
    display: block;
    max-width: 100%;
    height: 22px;
    min-height: 0;
    padding: 0;
    overflow: hidden;
    border: 0;
    background: none;
    font-size: 13.5px;
    font-weight: 600;
    text-overflow: ellipsis;
  }
  .deadline, .state { color: var(--muted); font-size: 12px; }
  .deadline .bleedout-icon { width: 12px; height: 12px; margin-inline-end: 3px; vertical-align: -2px; }
  .deadline[data-urgent] { color: var(--red); }

  .chips { display: flex; flex-wrap: wrap; align-items: center; gap: 3px; }
  button.chip, .note { height: 19px; min-height: 0; padding: 0 6px; font-size: 11.5px; line-height: 17px; }
  button.chip { gap: 3px; border-color: transparent; border-radius: 4px; background: color-mix(in srgb, var(--ink), transparent 92%); }
  .chip .bleedout-icon { width: 11px; height: 11px; }
  button.chip[data-tone="level"] { background: color-mix(in srgb, var(--tone), transparent 76%); font-weight: 600; }
  button.chip:is([data-tone="grave"], [data-tone="hurt"], [data-tone="well"]) { background: var(--wash); color: var(--tone); }
  button.chip[data-urgent], button.chip[data-urgent]:hover:enabled { background: var(--red-solid); color: #fff; }
  button.chip[data-forced="false"] { background: none; color: var(--muted); text-decoration: line-through; }
  button.chip[aria-expanded="true"] { border-color: currentColor; }
  .note { max-width: 100%; overflow: hidden; text-overflow: ellipsis; border: 1px dashed var(--edge); border-radius: 4px; color: var(--muted); white-space: nowrap; }

  .odds { grid-area: odds; width: 46px; }
  button.odds { flex-direction: column; gap: 0; height: 36px; padding: 0; line-height: 1.1; }
  .odds b { font-size: 14px; }
  .odds small { font-size: 10.5px; font-weight: 400; }
  [data-outlook="grim"] b { color: var(--red); }
  [data-outlook="doubtful"] b { color: var(--amber); }
  [data-outlook="good"] b { color: var(--green); }

  .pools { display: grid; grid-area: pools; grid-template-columns: minmax(19px, max-content) minmax(0, 1fr) minmax(62px, max-content); column-gap: 5px; }
  .pool { display: grid; grid-column: 1 / -1; grid-template-columns: subgrid; align-items: center; color: var(--muted); font-size: 11.5px; }
  .pool .label { font-size: 10px; font-weight: 600; }
  .figures { white-space: nowrap; }
  .figures b { color: var(--ink); }
  .figures b.deadly { color: var(--red); }
  .figures i { margin-inline-start: 2px; color: var(--blue); font-style: normal; }

  .quick { display: flex; grid-area: quick; }
  .quick input { width: 44px; padding: 0 4px; border-radius: var(--radius) 0 0 var(--radius); text-align: center; }
  .quick button { width: 28px; margin-inline-start: -1px; padding: 0; border-radius: 0; }
  .quick :is(input, button):focus-visible { z-index: 1; }
  .quick .damage { color: var(--red); }
  .quick .restore { border-radius: 0 var(--radius) var(--radius) 0; color: var(--green); }
  .quick button:disabled { color: var(--edge); cursor: default; }
  .quick .bleedout-icon { stroke-width: 2; }
  .quick[data-idle] { visibility: hidden; }

  .divider > .bleedout-button {
    justify-content: start;
    gap: 9px;
    width: 100%;
    height: 32px;
    padding: 0 13px;
    border-width: 0 0 1px;
    border-color: var(--line);
    border-radius: 0;
    background: var(--ground);
    color: var(--muted);
    opacity: 1;
    outline-offset: -3px;
  }
  .divider [aria-expanded="true"] .bleedout-icon { rotate: 90deg; }

  .drawer { padding: 4px 12px 12px 42px; box-shadow: inset 3px 0 var(--tone); }
  .why { margin: 2px 12px 10px 42px; padding: 4px 4px 10px 12px; border: 1px solid var(--edge); border-radius: 8px; background: var(--surface); }
  .why .event > .rule { display: none; }
  .injuries { gap: 6px; overflow-wrap: anywhere; }
  .injuries > li { gap: 6px; }
  .drawer .field > select { max-width: 100%; }
  .cell { display: flex; align-items: end; }
  .cell[data-unread] :is(input, select) { border-color: var(--amber); background: var(--amber-wash); }
  .cell[data-corrected] :is(input, select) { border-color: var(--blue); }

  .patients .line { grid-template: "portrait about pools quick" / 30px minmax(0, 1fr) 156px auto; padding-inline-start: 14px; }
  .controls { display: flex; flex-wrap: wrap; grid-area: quick; align-items: center; justify-content: end; gap: 6px; width: clamp(250px, 38cqw, 360px); }
  .controls select { flex: 1; width: 0; text-overflow: ellipsis; }
  .controls select + select { flex: 1.3; }
  .controls .wide { display: flex; }
  .notes { display: flex; flex-wrap: wrap; gap: 0 10px; }

  @container (width < 640px) {
    .line { grid-template: "tick about about odds" ". pools quick quick" / 28px minmax(0, 1fr) 44px 46px; padding-block: 6px; }
    .patients .line { grid-template: "about pools" "quick quick" / minmax(0, 1fr) 140px; row-gap: 6px; }
    .portrait { display: none; }
    .controls { width: auto; }
    .controls > .odds:empty { display: none; }
    .drawer { padding-inline-start: 14px; }
    .why { margin-inline-start: 14px; }
  }
`;
