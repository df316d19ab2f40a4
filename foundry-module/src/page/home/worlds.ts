/** Renaming, exporting, deleting and importing worlds. */
import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import { repeat } from "lit/directives/repeat.js";
import type { WorldName } from "../../client/protocol";
import { hint } from "../../panel/parts/controls";
import {
  type Field,
  focusFirstField,
  readFields,
  renderField,
  submitting,
} from "../../panel/parts/fields";
import { button, submitButton } from "../../widgets/button";
import { download } from "../../widgets/download";
import { say } from "../../words";
import { distinctTitle, sayWhich } from "../world-names";
import { card, type Home, opener, question } from "./context";

const TITLE: Field = { name: "title", kind: "text", label: "page.rename_world.title", max: 200 };
const IMPORT: Field[] = [
  { name: "world", kind: "text", label: "page.import_world.id", max: 200 },
  { name: "replace", kind: "flag", label: "page.import_world.replace" },
];

export function manageWorlds(home: Home): TemplateResult {
  const { worlds } = home.overview.worlds;
  return card(
    say("page.manage.title"),
    html`<ul class="rows">${repeat(
      worlds,
      ({ id }) => id,
      (world) => row(home, world),
    )}</ul>
      <div class="cluster">${opener(home, "import", say("page.import_world.open"))}</div>
      ${home.opened === "import" ? importForm(home) : nothing}
      ${hint(say("page.manage.advice"))}`,
  );
}

function row(home: Home, listed: WorldName): TemplateResult {
  const world = listed.id;
  const title = distinctTitle(listed, home.overview.worlds.worlds);
  const named = (job: string) => say("page.manage.named", { job: say(`page.${job}.open`), title });
  const open = (job: string) =>
    opener(home, `${job} ${world}`, say(`page.${job}.open`), named(job));
  const save = async () => {
    const file = await home.run({ type: "export_world", world });
    if (file) download(document, title, "json", file);
  };
  const field = { ...TITLE, value: listed.title, required: true };
  const rename = submitting((form) =>
    home.run({
      type: "rename_world",
      world,
      title: String(readFields(form, [field]).title ?? listed.title),
    }),
  );
  const renaming = html`<form class="inset wide" ${ref(focusFirstField)} @submit=${rename}>
    ${renderField(field)}${submitButton(say("page.rename_world.confirm"))}
  </form>`;
  const warning = say("page.delete_world.question", { title });
  return html`<li class="cluster">
    <span class="name"><strong>${listed.title}</strong> <small>${sayWhich(listed)}</small></span>
    ${open("rename_world")}
    ${button(say("page.export_world.open"), save, { name: named("export_world") })}
    ${open("delete_world")}
    ${home.opened === `rename_world ${world}` ? renaming : nothing}
    ${question(home, `delete_world ${world}`, warning, { type: "delete_world", world })}
  </li>`;
}

function importForm(home: Home): TemplateResult {
  const submit = submitting((form) => {
    const file = new FormData(form).get("file") as File;
    const choices = readFields(form, IMPORT) as { world?: string; replace: boolean };
    return home.run(
      { type: "import_world", file_name: file.name, size: file.size, ...choices },
      file,
    );
  });
  return html`<form class="inset" @submit=${submit}>
    <label class="field wide"><span>${say("page.import_world.file")}</span>
      <input type="file" name="file" accept=".json,application/json" required />
    </label>
    ${IMPORT.map(renderField)}${submitButton(say("page.import_world.confirm"))}
  </form>`;
}
