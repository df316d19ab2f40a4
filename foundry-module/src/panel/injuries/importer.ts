import { html, nothing, type TemplateResult } from "lit";
import type { InjuryEntry } from "../../client/protocol";
import { button } from "../../widgets/button";
import { select } from "../../widgets/select";
import { say, sayNames } from "../../words";
import type { PanelContext } from "../context";
import { cancelButton, hint, refusal } from "../parts/controls";
import { takeFile } from "../parts/fields";
import { joined, keywordsIn, MOST, Refusal, starterRules } from "./entries";
import { fromFile, fromRollTable, type Imported } from "./roll-table";

/** Reads entries from elsewhere, and asks whether they join the table or replace it. */
export class Importer {
  #read: Imported | null = null;
  #types = "";
  #refusal = "";

  constructor(
    readonly panel: PanelContext,
    readonly finish: (table?: InjuryEntry[]) => void,
  ) {}

  render(table: InjuryEntry[]): TemplateResult {
    return html`<div class="inset stack" role="group" aria-label=${say("injury_import.title")}>
      ${this.#read ? this.#question(this.#read, table) : this.#sources()}
      ${refusal(this.#refusal)}
    </div>`;
  }

  #sources(): TemplateResult {
    const { rollTables } = this.panel.host;
    const tables = rollTables?.list() ?? [];
    const fromWorld = (id: string) =>
      id && this.#load(async () => fromRollTable(await rollTables?.read(id)));
    const chooseFile = (event: Event) => {
      const file = takeFile(event);
      if (file) void this.#load(() => fromFile(file));
    };
    const starter = () => ({ name: say("injury_import.starter"), entries: starterRules().table });
    const choose = say("injury_import.world");
    return html`${hint(say("injury_import.hint"))}
      ${tables.length > 0 ? select(choose, [["", choose], ...tables], "", fromWorld) : nothing}
      <label class="field"><span>${say("injury_import.file")}</span>
        <input type="file" accept=".json,application/json" @change=${chooseFile} /></label>
      <div class="cluster">
        ${button(say("injury_import.starter"), () => this.#load(async () => starter()))}
        ${cancelButton(() => this.finish())}
      </div>`;
  }

  #question({ name, entries }: Imported, table: InjuryEntry[]): TemplateResult {
    const join = (kept: InjuryEntry[]) => () =>
      this.#attempt(() => {
        const types = keywordsIn(this.#types, MOST.types);
        this.finish(
          joined(
            kept,
            entries.map((entry) => (types.length > 0 ? { ...entry, types } : entry)),
          ),
        );
      });
    const noteTypes = ({ target }: Event) => (this.#types = (target as HTMLInputElement).value);
    const names = sayNames(entries.map((entry) => entry.name));
    return html`<p>${say("injury_import.read", { name, count: entries.length, names })}</p>
      ${
        entries.some(({ types }) => types.length > 0)
          ? nothing
          : html`<label class="field"><span>${say("injury_import.types")}</span>
              <input placeholder=${say("injury_editor.blank.types")} @input=${noteTypes} /></label>
            ${hint(say("injury_import.no_days"))}`
      }
      <div class="cluster">
        ${button(say("injury_import.add"), join(table), { kind: "primary" })}
        ${button(say("injury_import.replace"), join([]))}
        ${cancelButton(() => this.finish())}
      </div>`;
  }

  #load(read: () => Promise<Imported>): Promise<void> {
    return this.#attempt(async () => (this.#read = await read()));
  }

  async #attempt(work: () => unknown): Promise<void> {
    this.#refusal = "";
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#refusal = error.message;
    }
    this.panel.redraw();
  }
}
