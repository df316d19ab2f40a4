import { html, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { FormField, SettingsStep } from "../../../client/protocol";
import { submitButton } from "../../../widgets/button";
import { say } from "../../../words";
import type { PanelContext } from "../../context";
import { formOf, readFields, renderField, submitting, type Value } from "../../parts/fields";
import { OptionsDraft } from "./draft";
import { injuryEditor } from "./injuries";
import { section } from "./section";

/** The options of the ruleset in play. */
export class OptionsForm {
  readonly #draft: OptionsDraft;
  readonly #injuries: () => unknown;

  constructor(readonly panel: PanelContext) {
    this.#draft = new OptionsDraft(panel);
    this.#injuries = injuryEditor(this.#draft);
  }

  render(): TemplateResult {
    const { manifest, world } = this.panel;
    const title = say("panel.settings.options", { ruleset: say(`ruleset.${world.ruleset}`) });
    return html`<form class="options" @submit=${submitting(() => this.#save())}>
      ${section(
        title,
        manifest.options.map((field) => this.#option(field)),
      )}
      ${this.#injuries()}
      <div class="cluster">${submitButton(say("panel.settings.save"))}</div>
    </form>`;
  }

  #option(field: FormField): unknown {
    const { name } = field;
    const draft = this.#draft;
    const edit = (event: Event) =>
      draft.set(name, readFields(formOf(event), [field])[name] ?? null);
    const control = renderField({ ...field, value: draft.values[name] as Value });
    return keyed(
      `${draft.edition} ${this.panel.world.options[name]}`,
      html`<div class="option" @input=${edit} @change=${edit}>${control}</div>`,
    );
  }

  async #save(): Promise<void> {
    const options = this.#draft.changes as SettingsStep["options"];
    if (await this.panel.send([{ do: "settings", options }])) this.#draft.discard();
  }
}
