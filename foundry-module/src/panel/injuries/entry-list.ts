import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { createRef, ref } from "lit/directives/ref.js";
import type { InjuryEntry } from "../../client/protocol";
import { button, iconButton } from "../../widgets/button";
import { chanceOf, type TypeGroup, typeGroups } from "../../widgets/damage-types";
import { sayEffects } from "../../widgets/injuries";
import { select } from "../../widgets/select";
import { say, sayChance, sayList } from "../../words";
import type { PanelContext } from "../context";
import { caution, hint, showMoreButton } from "../parts/controls";
import { focusFirstField } from "../parts/fields";
import { entryOf, folded, joined, MOST } from "./entries";
import { entryFields } from "./entry-fields";
import { Importer } from "./importer";

const PAGE = 50;
const MOST_CHANCES = 24;
/** The value of the filter that shows every entry. No damage type holds a comma. */
const EVERY_TYPE = ",";

function sayChances(entry: InjuryEntry, groups: TypeGroup[]): string {
  const fitting = groups.filter((group) => chanceOf(entry, group) > 0);
  const shown = fitting
    .slice(0, MOST_CHANCES)
    .map((group) => `${group.label}\u00a0${sayChance(chanceOf(entry, group))}`);
  return sayList(shown, fitting.length - shown.length);
}

/** The table's entries, of which one at a time is open for editing. */
export class EntryList {
  #search = "";
  #type = EVERY_TYPE;
  #shown = PAGE;
  #open: InjuryEntry | null = null;
  /** Goes up when an entry is opened, so that it gets fields of its own. */
  #openings = 0;
  #importer: Importer | null = null;
  readonly #fields = createRef<HTMLElement>();

  constructor(
    readonly panel: PanelContext,
    readonly setTable: (table: InjuryEntry[]) => void,
  ) {}

  render(table: InjuryEntry[]): TemplateResult {
    const groups = typeGroups(table);
    const group = groups.find(({ type }) => type === this.#type);
    const wanted = folded(this.#search.trim());
    const fits = (entry: InjuryEntry) =>
      (!group || chanceOf(entry, group) > 0) &&
      (!wanted || folded(`${entry.name} ${entry.text}`).includes(wanted));
    const found = table.filter((entry) => entry === this.#open || fits(entry));
    const rows = found.filter((entry, place) => place < this.#shown || entry === this.#open);
    const showMore = () => this.panel.update(() => (this.#shown += 2 * PAGE));
    return html`<div class="stack injury-table">
      ${this.#tools(table, groups)}
      ${caution(table.length >= MOST.entries && say("injury_editor.full", { most: MOST.entries }))}
      ${this.#importer?.render(table) ?? nothing}
      ${hint(say(table.length > 0 ? "injury_editor.count" : "injury_editor.empty", { found: found.length, count: table.length }))}
      <ul aria-label=${say("injury_editor.table")}>
        ${rows.map((entry) => this.#row(entry, table, group ? [group] : groups))}
      </ul>
      ${showMoreButton(found.length - rows.length, showMore)}
    </div>`;
  }

  #tools(table: InjuryEntry[], groups: TypeGroup[]): TemplateResult {
    const { panel } = this;
    const search = ({ target }: Event) =>
      panel.update(() => (this.#search = (target as HTMLInputElement).value));
    const types = groups.map(({ type, label }): [string, string] => [type, label]);
    const add = () => {
      if (!this.#mayLeave()) return;
      const longer = joined(table, [entryOf({ name: say("injury_editor.new") })]);
      this.#edit(longer.at(-1) ?? null);
      this.setTable(longer);
    };
    const finishImport = (imported?: InjuryEntry[]) => {
      panel.update(() => (this.#importer = null));
      if (imported) this.setTable(imported);
    };
    const toggleImport = () =>
      panel.update(
        () => (this.#importer = this.#importer ? null : new Importer(panel, finishImport)),
      );
    return html`<div class="cluster">
      <input type="search" aria-label=${say("injury_editor.search")}
        placeholder=${say("injury_editor.search")} value=${this.#search} @input=${search} />
      ${select(
        say("injury_editor.filter"),
        [[EVERY_TYPE, say("injury_editor.every_type")], ...types],
        this.#type,
        (type) => panel.update(() => (this.#type = type)),
      )}
      ${button(say("injury_editor.add"), add, { icon: "plus", disabled: table.length >= MOST.entries })}
      ${button(`${say("injury_import.title")}…`, toggleImport, { expanded: !!this.#importer })}
    </div>`;
  }

  #row(entry: InjuryEntry, table: InjuryEntry[], groups: TypeGroup[]): TemplateResult {
    const { name, days } = entry;
    const expanded = entry === this.#open;
    const lasts = days === null ? say("injury_editor.for_good") : say("time.days", { count: days });
    const toggle = () => this.#mayLeave() && this.#edit(expanded ? null : entry);
    const remove = () => this.setTable(table.filter((other) => other !== entry));
    return html`<li>
      <div class="injury-row">
        ${button(name, toggle, { kind: "quiet", icon: "chevron", expanded })}
        <span class="hint">${[lasts, ...sayEffects(entry)].join(" · ")}</span>
        ${iconButton("close", say("injury_editor.remove", { name }), remove)}
      </div>
      <p class="hint chances">${sayChances(entry, groups)}</p>
      ${expanded ? keyed(this.#openings, this.#editor(entry, table)) : nothing}
    </li>`;
  }

  #editor(entry: InjuryEntry, table: InjuryEntry[]): TemplateResult {
    const change = (fields: Partial<InjuryEntry>) => {
      const changed = { ...entry, ...fields };
      this.#open = changed;
      this.setTable(table.map((other) => (other === entry ? changed : other)));
    };
    const { hasCondition } = this.panel.host;
    const unknown = entry.effects.conditions.filter((name) => hasCondition?.(name) === false);
    return html`<div class="inset stack" role="group" aria-label=${say("injury_editor.entry")} 
      ${ref(this.#fields)} @keydown=${this.#onKey}>
      <div class="stack" ${ref(focusFirstField)}>${entryFields(entry, table, change)}</div>
      ${caution(unknown.length > 0 && say("injury_editor.unknown_conditions", { names: unknown.join(", ") }))}
      <div class="cluster">${button(say("injury_editor.done"), () => this.#close())}</div>
    </div>`;
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    const target = event.target as Element;
    if (event.key !== "Enter" || !target.matches("input")) return;
    // Otherwise the same key would press the button that gets the focus, and open the entry again.
    event.preventDefault();
    this.#close();
  };

  /** What a field has refused is not in the draft, and would be lost with the field. */
  #mayLeave(): boolean {
    return (
      this.#fields.value?.querySelector<HTMLInputElement>(":invalid")?.reportValidity() ?? true
    );
  }

  #close(): void {
    if (!this.#mayLeave()) return;
    this.#fields.value?.closest("li")?.querySelector("button")?.focus();
    this.#edit(null);
  }

  #edit(entry: InjuryEntry | null): void {
    this.#openings += 1;
    this.panel.update(() => (this.#open = entry));
  }
}
