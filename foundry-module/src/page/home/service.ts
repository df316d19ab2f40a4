/** The service itself: pairing, the module, its health, its start at log-in, and Quit. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Finding } from "../../client/protocol";
import { hint } from "../../panel/parts/controls";
import { button } from "../../widgets/button";
import { icon } from "../../widgets/icons";
import { say } from "../../words";
import { copyButton, moduleForm } from "./checklist";
import { card, type Home, opener, question } from "./context";

export function service(home: Home): TemplateResult {
  const { machine, version } = home.overview;
  const setAutostart = ({ target }: Event) =>
    home.run({ type: "autostart", on: (target as HTMLInputElement).checked });
  const autostart = html`<label class="flag">
    <input type="checkbox" role="switch" .checked=${live(!!machine?.autostart)} @change=${setAutostart} />
    ${say("page.autostart.label")}
  </label>`;
  return card(
    say("page.service.title", { version }),
    html`${machine ? autostart : hint(say("page.service.elsewhere"))}
      <div class="cluster">
        ${copyButton(home)}
        ${opener(home, "module", say("page.module.open"))}
        ${button(say("page.doctor.open"), () => home.run({ type: "doctor" }))}
        ${machine ? opener(home, "quit", say("page.quit.open")) : nothing}
      </div>
      ${home.opened === "module" ? html`<div class="inset stack">${moduleForm(home)}</div>` : nothing}
      ${question(home, "quit", say("page.quit.question"), { type: "quit" })}
      <ul class="checklist findings">${home.findings.map(finding)}</ul>`,
  );
}

function finding({ check, ok, text }: Finding): TemplateResult {
  return html`<li class=${ok ? "done" : "failed"}>
    ${icon(ok ? "tick" : "warning")}
    <p><strong>${say(ok ? "page.doctor.ok" : "page.doctor.problem", { check })}</strong> ${text}</p>
  </li>`;
}
