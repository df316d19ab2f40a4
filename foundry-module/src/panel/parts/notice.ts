import { html, type TemplateResult } from "lit";
import { type IconName, icon } from "../../widgets/icons";

export interface Notice {
  kind: string;
  /** Tells it from other notices of its kind. */
  key?: string;
  symbol: IconName;
  title: string;
  /** Drawn in place of the bare title. */
  text?: unknown;
  actions?: unknown;
}

export function noticeItem({ kind, symbol, title, text, actions }: Notice): TemplateResult {
  return html`<li class="notice" data-kind=${kind}>
    ${icon(symbol)}<div class="text">${text ?? title}</div><div class="cluster">${actions}</div>
  </li>`;
}
