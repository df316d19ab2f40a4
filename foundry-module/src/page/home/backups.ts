import { html, nothing, type TemplateResult } from "lit";
import type { Backup } from "../../client/protocol";
import { hint } from "../../panel/parts/controls";
import { button } from "../../widgets/button";
import { say } from "../../words";
import { card, type Home, opener, question } from "./context";

const SHOWN = 4;

export function backups(home: Home): TemplateResult {
  const { backups: all, problem } = home.overview;
  const rows = (some: Backup[]) => html`<ul class="rows">${some.map((it) => row(home, it))}</ul>`;
  const older = html`<details>
    <summary>${say("page.backups.older", { count: all.length - SHOWN })}</summary>
    ${rows(all.slice(SHOWN))}
  </details>`;
  const backUp = () => home.run({ type: "back_up" });
  return card(
    say("page.backups.title"),
    html`${rows(all.slice(0, SHOWN))}
      ${all.length > SHOWN ? older : nothing}
      <div class="cluster">${button(say("page.back_up.open"), backUp, { disabled: !!problem })}</div>
      ${hint(say("page.backups.advice"))}`,
  );
}

function row(home: Home, { name, kind, at, size }: Backup): TemplateResult {
  const when = new Date(at * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  const facts = { kind: say(`page.backup.${kind}`), size: Math.max(size / 1e6, 0.1).toFixed(1) };
  const label = say("page.restore.open");
  const warning = say("page.restore.question", { when });
  return html`<li class="cluster">
    <span class="name"><strong>${when}</strong> <small>${say("page.backups.facts", facts)}</small></span>
    ${opener(home, name, label, say("page.manage.named", { job: label, title: when }))}
    ${question(home, name, warning, { type: "restore", backup: name })}
  </li>`;
}
