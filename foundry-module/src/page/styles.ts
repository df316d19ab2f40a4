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
  main:not(:has(bleedout-panel)) { padding: 4vh 12px; }

  .card { max-width: 480px; margin: 0 auto 14px; padding: 20px; border: 1px solid var(--line); border-radius: 10px; background: var(--surface); }
  .card h2 { font-size: 16px; }
  .card p { color: var(--muted); }
  .card .warning { padding: 8px 10px; border-radius: var(--radius); background: var(--red-wash); color: var(--red); }
  .worlds { display: grid; grid-template-columns: 100%; gap: 6px; }
  .worlds button { justify-content: space-between; width: 100%; height: 40px; }
  .worlds strong { overflow: hidden; text-overflow: ellipsis; }

  @media (height < 480px) {
    header { height: 34px; }
  }

  @media (width > 1060px) {
    main:has(bleedout-panel) { margin-bottom: 14px; border: 1px solid var(--line); border-radius: 10px; }
  }
`;
