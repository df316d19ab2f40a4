import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import type { Creature } from "../../client/types";
import { button } from "../../widgets/button";
import { say } from "../../words";
import type { PanelContext } from "../context";
import { idsOf, isUnread } from "../creatures";
import type { Filter } from "../host";
import type { SurvivalChances } from "../odds/chances";
import { emptyState, segments } from "../parts/controls";
import { type Group, ListOrder } from "./order";
import { Rows } from "./rows";
import { Selection } from "./selection";
import { StandaloneTools } from "./standalone-tools";

const PAGE = 200;
/** The list keeps its order under a moving pointer, until that has been still for this long. */
const POINTER_IDLE_MS = 5_000;

interface Item {
  key: string;
  content: unknown;
}

/** The list of creatures, worst first. */
export class CreatureList {
  readonly rows: Rows;
  readonly #order = new ListOrder();
  readonly #selection: Selection;
  readonly #tools: StandaloneTools;
  /** How many rows of each group are drawn. A folded group has none. */
  readonly #drawn: Record<Group, number> = { hurt: PAGE, unhurt: 0, dead: 0, untracked: 0 };
  #listed: Creature[] = [];
  #pointerTimer?: number;

  constructor(
    readonly panel: PanelContext,
    readonly chances: SurvivalChances,
  ) {
    this.#selection = new Selection(panel);
    this.#tools = new StandaloneTools(panel, () => {
      this.#drawn.unhurt ||= PAGE;
      this.filter("all");
    });
    this.rows = new Rows(panel, chances, (id, range) =>
      this.#selection.toggle(id, range ? idsOf(this.#listed) : null),
    );
  }

  filter(filter: Filter): void {
    this.panel.update(() => Object.assign(this.#order, { filter, search: "" }));
  }

  render(): TemplateResult {
    const { host } = this.panel;
    if (!this.#filters().includes(this.#order.filter)) this.#order.filter = "all";
    this.rows.opensAt = this.#order.filter === "unread" ? "sheet" : "act";
    const groups = this.#order.arrange(this.panel, this.#pointerTimer !== undefined);
    this.#listed = [];
    const items = [...groups].flatMap(([group, creatures]) => this.#group(group, creatures));
    this.chances.request(this.#listed);
    return html`${this.#toolbar()}
      <div class="scroller">
        ${host.standalone ? this.#tools.form() : nothing}
        ${groups.get("hurt")?.length || this.#listed.length ? nothing : this.#emptyState(items)}
        <ul class="creatures" @pointermove=${() => this.#hold()} @pointerleave=${() => this.#release()}>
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
    const { world, creatures } = this.panel;
    const combat: Filter[] = world.combatants.length ? ["combat"] : [];
    const unread: Filter[] = creatures.some(isUnread) ? ["unread"] : [];
    return ["all", ...combat, "players", "wounded", ...unread];
  }

  #toolbar(): TemplateResult {
    const { filter, search } = this.#order;
    const ids = idsOf(this.#listed);
    const ticked = ids.filter((id) => this.#selection.has(id)).length;
    const all = ticked > 0 && ticked === ids.length;
    const seek = ({ target }: Event) =>
      this.panel.update(() => (this.#order.search = (target as HTMLInputElement).value));
    return html`<div class="toolbar cluster">
      <label class="tick">
        <input type="checkbox" aria-label=${say("panel.list.select_all")} .checked=${live(all)}
          .indeterminate=${live(ticked > 0 && !all)} @click=${() => this.#selection.set(ids, !all)} />
      </label>
      ${segments("panel.filter", this.#filters(), filter, (chosen) => this.filter(chosen))}
      <input type="search" .value=${search} aria-label=${say("panel.list.search")}
        placeholder=${say("panel.list.search")} @input=${seek} />
      ${this.panel.host.standalone ? this.#tools.buttons() : nothing}
    </div>`;
  }

  /** Rows and headings share one list, so a row that changes group keeps what was typed in it. */
  #group(group: Group, creatures: Creature[]): Item[] {
    if (creatures.length === 0) return [];
    const { filter, search } = this.#order;
    const sought = search.trim() !== "" || filter === "unread";
    const count = this.#drawn[group] || (sought ? PAGE : 0);
    const rows = creatures.filter(({ id }, place) => place < count || id === this.rows.drawer?.id);
    this.#listed.push(...rows);
    const draw = (drawn: number) => () => this.panel.update(() => (this.#drawn[group] = drawn));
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
    const { client, host } = this.panel;
    if (client.creatures.size === 0) {
      return emptyState(host.standalone ? "panel.list.no_table" : "panel.list.no_hits");
    }
    if (folds.length) return emptyState("panel.list.all_well");
    const showAll = button(say("panel.list.show_all"), () => this.filter("all"));
    return emptyState("panel.list.no_match", showAll);
  }

  #hold(): void {
    clearTimeout(this.#pointerTimer);
    this.#pointerTimer = window.setTimeout(() => this.#release(), POINTER_IDLE_MS);
  }

  #release(): void {
    clearTimeout(this.#pointerTimer);
    this.panel.update(() => (this.#pointerTimer = undefined));
  }
}
