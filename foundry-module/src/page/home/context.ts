import { html, nothing, type TemplateResult } from "lit";
import type { Finding, Overview } from "../../client/protocol";
import type { UpkeepRequest } from "../../client/upkeep";
import { cancelButton } from "../../panel/parts/controls";
import { button } from "../../widgets/button";
import { say } from "../../words";

/** What each card of the home screen is given. */
export interface Home {
  overview: Overview;
  findings: Finding[];
  pairingString: string;
  /** The one form or question that is open. */
  opened: string | null;
  toggle(part: string): void;
  /** Resolves to the file that came back, or to null if the request failed. */
  run(request: UpkeepRequest, upload?: File): Promise<Blob | null>;
  tell(text: string): void;
}

export const card = (title: string, content: unknown): TemplateResult =>
  html`<section class="card stack" aria-label=${title}><h2>${title}</h2>${content}</section>`;

export const opener = (home: Home, part: string, label: string, name?: string): TemplateResult =>
  button(label, () => home.toggle(part), { expanded: home.opened === part, name });

/** Asks before a request that changes much. Its button is `page.<type>.confirm`. */
export function question(home: Home, part: string, text: string, request: UpkeepRequest): unknown {
  if (home.opened !== part) return nothing;
  return html`<div class="inset stack wide">
    <p>${text}</p>
    <div class="cluster">
      ${button(say(`page.${request.type}.confirm`), () => home.run(request), { kind: "danger" })}
      ${cancelButton(() => home.toggle(part))}
    </div>
  </div>`;
}
