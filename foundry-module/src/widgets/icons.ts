import { html, type TemplateResult } from "lit";

const PATHS = {
  blood: "M8 1.8C6 4.8 3.8 7.2 3.8 10a4.2 4.2 0 0 0 8.4 0C12.2 7.2 10 4.8 8 1.8Z",
  minus: "M3.5 8h9",
  plus: "M3.5 8h9M8 3.5v9",
  tick: "m3 8.5 3.2 3.2L13 4.5",
  circle: "M8 3a5 5 0 1 0 0 10A5 5 0 0 0 8 3Z",
  close: "m4 4 8 8M12 4l-8 8",
  chevron: "m6 3.5 4.5 4.5L6 12.5",
  clock: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2Zm0 3v3.2l2 1.3",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  play: "M5 3.2v9.6L12.5 8Z",
  undo: "M5.5 3 2.5 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
  lock: "M4 7.5h8V13H4ZM5.8 7.5V5.2a2.2 2.2 0 0 1 4.4 0v2.3",
  die: "M3 3h10v10H3ZM5.8 5.8h.01M8 8h.01M10.2 10.2h.01",
  hidden: "M1.5 8c3.5-5.5 9.5-5.5 13 0-3.5 5.5-9.5 5.5-13 0ZM8 8h.01M2.5 2.5l11 11",
  warning: "M8 2.2 1.8 13.3h12.4ZM8 6.5v3M8 11.4h.01",
  target: "M8 3.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM8 1v4M8 11v4M1 8h4M11 8h4",
  download: "M8 2.5v8M4.8 7.5 8 10.7l3.2-3.2M3 13.5h10",
  contrast: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2Zm0 0v12M8 5.5h5.3M8 8h6M8 10.5h5.3",
};

export type IconName = keyof typeof PATHS;

/** It is styled by attributes, so old chat cards still draw it when the module is off. */
export function icon(name: IconName): TemplateResult {
  return html`<svg class="bleedout-icon" data-icon=${name} viewBox="0 0 16 16" width="14"
    height="14" fill="none" stroke="currentColor" stroke-width="1.5" stroke-linecap="round"
    stroke-linejoin="round" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
}
