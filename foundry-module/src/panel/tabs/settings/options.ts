import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { createRef, ref } from "lit/directives/ref.js";
import type { FormField } from "../../../client/protocol";
import { button } from "../../../widgets/button";
import { lookUp, say } from "../../../words";
import type { PanelContext } from "../../context";
import { hint } from "../../parts/controls";
import { formOf, readFields, renderField, same, type Value } from "../../parts/fields";
import { sayOption } from "../../parts/option-diff";
import { OptionsDraft } from "./draft";
import { InjuryEditor } from "./injuries";
import { presetChoices } from "./presets";
import { section } from "./section";

/** The options of the ruleset in play. */
export class OptionsForm {
  readonly draft: OptionsDraft;
  readonly #injuries: InjuryEditor;
  readonly #form = createRef<HTMLFormElement>();

  constructor(readonly panel: PanelContext) {
    this.draft = new OptionsDraft(panel);
    this.#injuries = new InjuryEditor(this.draft);
  }

  render(): TemplateResult {
    const { manifest, world } = this.panel;
    const title = say("panel.settings.options", { ruleset: say(`ruleset.${world.ruleset}`) });
    const options = manifest.options.map((field) => this.#option(field));
    // Enter saves nothing, so that the GM first sees what the change would do.
    const ignore = (event: Event) => event.preventDefault();
    return html`<form class="options" ${ref(this.#form)} @submit=${ignore}>
      ${section(title, [presetChoices(this.draft), html`<div class="option-list">${options}</div>`])}
      ${this.#injuries.render()}
    </form>`;
  }

  /** If a field is not filled in properly, the browser says so beside it. */
  isValid(): boolean {
    return this.#form.value?.reportValidity() ?? true;
  }

  #option(field: FormField): unknown {
    const { draft, panel } = this;
    const { name } = field;
    const [value, book] = [draft.values[name] as Value, panel.manifest.default_options[name]];
    const edit = (event: Event) =>
      draft.set(name, readFields(formOf(event), [field])[name] ?? null);
    const putBack = button(say("panel.settings.put_back"), () => draft.put({ [name]: book }), {
      kind: "quiet",
      name: say("panel.settings.put_back_option", { option: say(field.label) }),
    });
    const houseRule = html`<div class="cluster house-rule">
      ${say("panel.settings.book", { value: sayOption(panel.manifest, name, book) })}${putBack}
    </div>`;
    return keyed(
      `${draft.edition} ${panel.world.options[name]}`,
      html`<div class="option" data-option=${name} @input=${edit} @change=${edit}>
        ${renderField({ ...field, value })}
        ${hint(lookUp(`about.option.${name}`))}
        ${same(value, book) ? nothing : houseRule}
      </div>`,
    );
  }
}
