import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { InjuryRules } from "../../../client/protocol";
import { say } from "../../../words";
import { MOST, starterRules } from "../../injuries/entries";
import { numberField } from "../../injuries/entry-fields";
import { EntryList } from "../../injuries/entry-list";
import { hint } from "../../parts/controls";
import { choiceLine } from "./choice-line";
import type { OptionsDraft } from "./draft";
import { section } from "./section";

const TRIGGERS = ["down", "critical_hit", "big_hit"] as const;

/** Edits the option `injuries` in the unsaved draft. */
export class InjuryEditor {
  readonly #entries: EntryList;
  /** What the draft had when it was switched off, and what the world had then. */
  #setAside: { rules: InjuryRules; saved: unknown } | null = null;

  constructor(readonly draft: OptionsDraft) {
    this.#entries = new EntryList(draft.panel, (table) => this.#change({ table }));
  }

  get #rules(): InjuryRules | null {
    return this.draft.values.injuries as InjuryRules | null;
  }

  render(): TemplateResult {
    const rules = this.#rules;
    const saved = this.draft.panel.world.options.injuries;
    if (saved && saved !== this.#setAside?.saved) this.#setAside = null;
    return section(say("option.injuries"), [
      choiceLine("injury_editor.switch", !!rules, () => this.#switch()),
      rules ? this.#settings(rules) : nothing,
    ]);
  }

  #settings({ when, save, table }: InjuryRules): TemplateResult {
    const triggers = TRIGGERS.map((trigger) => {
      const on = when.includes(trigger);
      const toggled = on ? when.filter((other) => other !== trigger) : [...when, trigger];
      return choiceLine(`injury_editor.when.${trigger}`, on, () => this.#change({ when: toggled }));
    });
    const bounds = { min: 0, max: MOST.save, blank: say("injury_editor.blank.save") };
    const dc = numberField(say("injury_editor.field.save"), save, bounds, (save) =>
      this.#change({ save }),
    );
    const savedDc = this.draft.panel.world.options.injuries?.save;
    return html`<div class="stack injury-rules" role="group" aria-label=${say("injury_editor.when.label")}>
        ${triggers}${hint(when.length === 0 && say("injury_editor.when.never"))}
        ${keyed(`${this.draft.edition} ${savedDc}`, dc)}${hint(say("injury_editor.save_help"))}
      </div>
      ${this.#entries.render(table)}`;
  }

  #change(fields: Partial<InjuryRules>): void {
    this.draft.set("injuries", { ...this.#rules, ...fields });
  }

  /** Switching on brings back the table that was last in use, so that switching off loses nothing. */
  async #switch(): Promise<void> {
    const { draft } = this;
    const { panel } = draft;
    const [rules, saved] = [this.#rules, panel.world.options.injuries];
    if (rules) {
      this.#setAside = { rules, saved };
      return draft.set("injuries", null);
    }
    const known = this.#setAside?.rules ?? saved;
    if (known) return draft.set("injuries", known);
    const last = await panel.attempt(panel.client.ask({ type: "last_injuries" }));
    if (last) draft.set("injuries", last.injuries ?? starterRules());
  }
}
