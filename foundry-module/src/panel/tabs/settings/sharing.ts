import { html, type TemplateResult } from "lit";
import { button } from "../../../widgets/button";
import { download } from "../../../widgets/download";
import { sayError } from "../../../widgets/outage";
import { say } from "../../../words";
import type { PanelContext } from "../../context";
import { hint, refusal } from "../../parts/controls";
import { type Field, formOf, readFields, renderField, takeFile } from "../../parts/fields";
import type { OptionsForm } from "./options";
import type { Review } from "./review";

/** The service refuses a larger file, and one byte more is enough for it to say so. */
const FILE_BYTES = 24 * 2 ** 20;
const FIELDS: Field[] = [
  { name: "name", label: "panel.settings.file.name", kind: "text", max: 200 },
  { name: "description", label: "panel.settings.file.description", kind: "text", max: 2_000 },
];

const words = (key: string, facts = {}) => say(`panel.settings.file.${key}`, facts);

/** Saves the options as a house-rules file, and loads one for review. */
export class Sharing {
  #refusal = "";

  constructor(
    readonly panel: PanelContext,
    readonly review: Review,
  ) {}

  render(options: OptionsForm): TemplateResult {
    const choose = (event: Event) => formOf(event).querySelector<HTMLElement>("[hidden]")?.click();
    return html`${hint(words("help"))}
      <form class="stack">
        <div class="cluster">${FIELDS.map(renderField)}</div>
        <div class="cluster">
          ${button(words("save"), (event) => this.#save(formOf(event), options), { icon: "download" })}
          ${button(words("load"), choose)}
        </div>
        <input type="file" hidden @change=${(event: Event) => this.#load(event)} />
      </form>
      ${refusal(this.#refusal)}`;
  }

  /** The file has the options as Settings shows them, saved or not. */
  async #save(form: HTMLFormElement, options: OptionsForm): Promise<void> {
    const { panel } = this;
    if (!options.isValid()) return;
    const texts: { name?: string; description?: string } = readFields(form, FIELDS);
    const rules = { ruleset: panel.world.ruleset, options: options.draft.values, ...texts };
    const file = await panel.attempt(panel.client.ask({ type: "write_house_rules", ...rules }));
    const title = texts.name ?? words("unnamed");
    if (file) download(form.ownerDocument, title, "yaml", new Blob([file.text]));
  }

  /** The service gets the file's bytes, and so reads it exactly as it would a scenario. */
  async #load(event: Event): Promise<void> {
    const chosen = takeFile(event);
    if (!chosen) return;
    this.#refusal = "";
    this.review.propose(null);
    try {
      const file = new Uint8Array(await chosen.slice(0, FILE_BYTES + 1).arrayBuffer());
      const rules = await this.panel.client.ask({ type: "read_house_rules", file });
      this.review.propose({ ...rules, name: rules.name || chosen.name });
    } catch (error) {
      const cause = sayError(error);
      this.panel.update(() => (this.#refusal = words("refused", { file: chosen.name, cause })));
    }
  }
}
