import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Event, History, HistoryEntry } from "../../client/protocol";
import { button } from "../../widgets/button";
import { say } from "../../words";
import { CachedQuery } from "../cached-query";
import type { PanelContext } from "../context";
import { emptyState, hint, showMoreButton } from "../parts/controls";
import { eventLine } from "../parts/events";
import { waitingEvents } from "../parts/waiting";
import { recastButton, saySubjects, sayTitle } from "./entry";
import { RevisionForm } from "./revision-form";

const FIRST_EVENTS = 6;
const MORE_EVENTS = 200;
const WHEN = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

/** The journal of the world or of one creature, newest first, a page at a time. */
export class HistoryList {
  readonly #history: CachedQuery<History>;
  /** The `before` of each page that was turned to. The last is the page on show. */
  readonly #pages: number[] = [];
  readonly #eventsShown = new Map<number, number>();
  #form: RevisionForm | null = null;

  constructor(
    readonly panel: PanelContext,
    readonly who?: string,
  ) {
    this.#history = new CachedQuery(panel);
  }

  render(): unknown {
    const { panel, who } = this;
    const query = { who, before: this.#pages.at(-1), limit: who ? 10 : 50 };
    const { value, failure } = this.#history.get(query, () => panel.history(query));
    if (!value) return hint(failure ?? say("panel.history.reading"));
    const { entries, names, more } = value;
    const oldest = entries.at(-1);
    if (!oldest && this.#pages.length === 0) return emptyState("panel.history.empty");
    const turn = (label: string, move: () => unknown) =>
      button(say(`panel.history.${label}`), () => panel.update(move));
    return html`<ol class="history">
        ${repeat(
          entries,
          ({ seq }) => seq,
          (entry) => this.#entry(entry, (id) => names[id] ?? panel.nameOf(id)),
        )}
      </ol>
      <div class="cluster pager">
        ${this.#pages.length ? turn("newer", () => this.#pages.pop()) : nothing}
        ${more && oldest ? turn("older", () => this.#pages.push(oldest.seq)) : nothing}
      </div>`;
  }

  #entry(entry: HistoryEntry, nameOf: (id: string) => string): TemplateResult {
    const { seq, at, by, reason, undone, waiting } = entry;
    const events = [...waitingEvents(waiting), ...entry.events];
    const shown = this.#eventsShown.get(seq) ?? FIRST_EVENTS;
    const showMore = () => this.panel.update(() => this.#eventsShown.set(seq, shown + MORE_EVENTS));
    const type = undone ? "redo" : "undo";
    const revise = button(`${say(`panel.history.${type}`)}…`, () => this.#revise({ type, seq }));
    const line = (event: Event) =>
      eventLine(event, nameOf(event.who), undone ? nothing : this.#replaceButton(seq, event));
    return html`<li data-seq=${seq} ?data-undone=${undone}>
      <div class="heading">
        <div class="what">
          <strong>${sayTitle(entry)}</strong>
          <span>${this.who ? nothing : saySubjects(entry, nameOf)}</span>
          ${undone ? html`<span class="tag">${say("panel.history.undone")}</span>` : nothing}
          ${waiting.length ? html`<span class="tag">${say("panel.chip.waiting")}</span>` : nothing}
          <small>${[`#${seq}`, by, WHEN.format(at * 1000)].filter(Boolean).join(" · ")}</small>
        </div>
        ${recastButton(this.panel, entry, this.who)}
        ${entry.undoable || undone ? revise : nothing}
      </div>
      ${reason && html`<q>${reason}</q>`}
      <div class="events">${events.slice(0, shown).map(line)}</div>
      ${showMoreButton(events.length - shown, showMore)}
      ${this.#form?.subject.seq === seq ? this.#form.render() : nothing}
    </li>`;
  }

  #replaceButton(seq: number, { who, roll }: Event): unknown {
    if (!roll?.key) return nothing;
    const subject = { type: "replace_roll", seq, who, roll: roll.key, faces: roll.faces } as const;
    const open = this.#form?.subject;
    const expanded = open?.type === "replace_roll" && open.who === who && open.roll === roll.key;
    const look = { kind: "quiet", expanded } as const;
    return button(say("panel.history.replace"), () => this.#revise(subject), look);
  }

  #revise(subject: RevisionForm["subject"]): void {
    const close = () => this.panel.update(() => (this.#form = null));
    this.panel.update(() => (this.#form = new RevisionForm(this.panel, subject, close)));
  }
}
