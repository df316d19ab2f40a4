/** The steps of a first run, which tick themselves, and the offer to update the module. */
import { html, nothing, type TemplateResult } from "lit";
import { hint } from "../../panel/parts/controls";
import { type Field, readFields, renderField, submitting } from "../../panel/parts/fields";
import { button, submitButton } from "../../widgets/button";
import { download } from "../../widgets/download";
import { icon } from "../../widgets/icons";
import { say } from "../../words";
import { card, type Home } from "./context";

export function checklist(home: Home): unknown {
  const { has_table, has_hit, machine, version, problem } = home.overview;
  const installed = machine?.module_version;
  if (installed && installed !== version && has_table) {
    const text = say("page.module.outdated", { installed, version });
    return card(say("page.module.update"), html`<p>${text}</p>${moduleForm(home)}`);
  }
  if (has_hit || problem) return nothing;
  return card(
    say("page.start.title"),
    html`<ol class="checklist">
      ${item("module", has_table || installed === version, moduleForm(home))}
      ${item("pair", has_table, html`<div class="cluster">${copyButton(home)}</div>`)}
      ${item("hit", has_hit)}
    </ol>`,
  );
}

function item(name: string, isDone: boolean, controls: unknown = nothing): TemplateResult {
  return html`<li class=${isDone ? "done" : ""}>
    ${icon(isDone ? "tick" : "circle")}
    <div class="stack">
      <strong>${say(`page.start.${name}.${isDone ? "done" : "title"}`)}</strong>
      ${isDone ? nothing : html`<p>${say(`page.start.${name}.advice`)}</p>${controls}`}
    </div>
  </li>`;
}

export function copyButton(home: Home): TemplateResult {
  return button(say("page.pairing.copy"), async () => {
    await navigator.clipboard.writeText(home.pairingString);
    home.tell(say("page.pairing.copied"));
  });
}

export function moduleForm(home: Home): TemplateResult {
  const { machine, version } = home.overview;
  const saveZip = async () => {
    const zip = await home.run({ type: "module_zip" });
    if (zip) download(document, "bleedout", "zip", zip);
  };
  const zip = button(say("page.module.zip"), saveZip);
  if (!machine) return html`<div class="cluster">${zip}</div>`;
  const folder: Field = {
    name: "folder",
    kind: "text",
    label: "page.module.folder",
    value: machine.foundry_data,
    required: true,
  };
  const install = submitting((form) =>
    home.run({ type: "install_module", folder: String(readFields(form, [folder]).folder ?? "") }),
  );
  const isOutdated = (machine.module_version ?? version) !== version;
  return html`<form class="cluster" @submit=${install}>
      ${renderField(folder)}
      ${submitButton(say(isOutdated ? "page.module.update" : "page.module.install"))}
    </form>
    ${hint(!machine.foundry_data && say("page.module.not_found"))}
    <div class="cluster">${zip}</div>`;
}
