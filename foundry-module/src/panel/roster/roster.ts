import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import type { Creature } from "../../client/types";
import { say } from "../../words";
import { idsOf } from "../creatures";
import type { SurvivalFigures } from "../odds/figures";
import { button, emptyState, segments } from "../parts/controls";
import type { Session } from "../session";
import { Arrangement, type Filter, type Group, isUnread } from "./arrangement";
import { Rows } from "./rows";
import { Selection } from "./selection";
import { TableTools } from "./table-tools";

const PAGE = 200;
/** A pointer left lying on the list is not about to click, so the list may sort itself again. */
const RESTING_MS = 5_000;

interface Item {
  key: string;
  content: unknown;
}

/** The list of creatures, worst first. */
export class Roster {
  readonly rows: Rows;
  readonly #arrangement = new Arrangement();
  readonly #selection: Selection;
  readonly #tools: TableTools;
  /** How many rows of each group are drawn. A folded group has none. */
  readonly #drawn: Record<Group, number> = { hurt: PAGE, unhurt: 0, dead: 0, untracked: 0 };
  #listed: Creature[] = [];
  #pointerTimer: number | null = null;

  constructor(
    readonly session: Session,
    readonly figures: SurvivalFigures,
  ) {
    this.#selection = new Selection(session);
    this.#tools = new TableTools(session, () => {
      this.#drawn.unhurt ||= PAGE;
      this.filter("all");
    });
    this.rows = new Rows(session, figures, (id, range) =>
      this.#selection.toggle(id, range ? idsOf(this.#listed) : null),
    );
  }

  filter(filter: Filter): void {
    this.session.change(() => Object.assign(this.#arrangement, { filter, search: "" }));
  }

  render(): TemplateResult {
    const { client, world, host } = this.session;
    if (!this.#filters().includes(this.#arrangement.filter)) this.#arrangement.filter = "all";
    this.rows.opensAt = this.#arrangement.filter === "unread" ? "sheet" : "act";
    const groups = this.#arrangement.arrange(client.creatures, world, this.#pointerTimer !== null);
    this.#listed = [];
    const items = [...groups].flatMap(([group, creatures]) => this.#group(group, creatures));
    this.figures.fillIn(this.#listed);
    return html`${this.#toolbar()}
      <div class="scroller">
        ${host.standalone ? this.#tools.form() : nothing}
        ${groups.get("hurt")?.length || this.#listed.length ? nothing : this.#emptyState(items)}
        <ul class="roster" @pointermove=${() => this.#hold()} @pointerleave=${() => this.#release()}>
          ${repeat(
            items,
            ({ key }) => key,
            ({ content }) => content,
          )}
        </ul>
      </div>
      ${this.#selection.render([...groups.values()].flat())}`;
  }

  #filters(): Filter[] {
    const { world, creatures } = this.session;
    const combat: Filter[] = world.combatants.length ? ["combat"] : [];
    const unread: Filter[] = creatures.some(isUnread) ? ["unread"] : [];
    return ["all", ...combat, "players", "wounded", ...unread];
  }

  #toolbar(): TemplateResult {
    const { filter, search } = this.#arrangement;
    const ids = idsOf(this.#listed);
    const ticked = ids.filter((id) => this.#selection.has(id)).length;
    const all = ticked > 0 && ticked === ids.length;
    const seek = ({ target }: Event) =>
      this.session.change(() => (this.#arrangement.search = (target as HTMLInputElement).value));
    return html`<div class="toolbar cluster">
      <label class="tick">
        <input type="checkbox" aria-label=${say("panel.roster.select_all")} .checked=${live(all)}
          .indeterminate=${live(ticked > 0 && !all)} @click=${() => this.#selection.set(ids, !all)} />
      </label>
      ${segments("panel.filter", this.#filters(), filter, (chosen) => this.filter(chosen))}
      <input type="search" .value=${search} aria-label=${say("panel.roster.search")}
        placeholder=${say("panel.roster.search")} @input=${seek} />
      ${this.session.host.standalone ? this.#tools.buttons() : nothing}
    </div>`;
  }

  /** Rows and headings share one list, so a row that changes group keeps what was typed in it. */
  #group(group: Group, creatures: Creature[]): Item[] {
    if (creatures.length === 0) return [];
    const { filter, search } = this.#arrangement;
    const sought = search.trim() !== "" || filter === "unread";
    const count = this.#drawn[group] || (sought ? PAGE : 0);
    const rows = creatures.filter(({ id }, place) => place < count || id === this.rows.drawer?.id);
    this.#listed.push(...rows);
    const draw = (drawn: number) => () => this.session.change(() => (this.#drawn[group] = drawn));
    const divider = (key: string, control: TemplateResult): Item => ({
      key: `${key} ${group}`,
      content: html`<li class="divider">${control}</li>`,
    });
    const heading = button(
      say(`panel.group.${group}`, { count: creatures.length }),
      draw(count ? 0 : PAGE),
      { icon: "chevron", expanded: count > 0, disabled: sought },
    );
    const hidden = count && creatures.length - rows.length;
    const more = button(say("panel.show_more", { count: hidden }), draw(count + PAGE));
    return [
      ...(group === "hurt" ? [] : [divider("heading", heading)]),
      ...rows.map((creature) => ({
        key: `row ${creature.id}`,
        content: this.rows.render(creature, this.#selection.has(creature.id)),
      })),
      ...(hidden ? [divider("more", more)] : []),
    ];
  }

  #emptyState(folds: Item[]): TemplateResult {
    const { client, host } = this.session;
    if (client.creatures.size === 0) {
      return emptyState(host.standalone ? "panel.roster.no_table" : "panel.roster.no_hits");
    }
    if (folds.length) return emptyState("panel.roster.all_well");
    const showAll = button(say("panel.roster.show_all"), () => this.filter("all"));
    return emptyState("panel.roster.no_match", showAll);
  }

  #hold(): void {
    clearTimeout(this.#pointerTimer ?? undefined);
    this.#pointerTimer = window.setTimeout(() => this.#release(), RESTING_MS);
  }

  #release(): void {
    clearTimeout(this.#pointerTimer ?? undefined);
    this.session.change(() => (this.#pointerTimer = null));
  }
}
