import { html, nothing, type TemplateResult } from "lit";
import type { Event, History, HistoryEntry } from "../../service/protocol";
import { say, sayEvent } from "../../words";
import { button, iconButton } from "../parts/controls";
import { icon } from "../parts/icons";
import { Question } from "../question";
import type { Session } from "../session";
import { recastButton, sayTitle } from "./entry";

const MOST_SENTENCES = 4;

/** The foot of the panel: what happened last, with its undo, and why an action failed. */
export class Latest {
  readonly #history: Question<History>;

  constructor(readonly session: Session) {
    this.#history = new Question(session);
  }

  render(): TemplateResult {
    const { value, current } = this.#history.about("latest", () =>
      this.session.client.ask({ type: "history", limit: 1 }),
    );
    const entry = value?.entries[0];
    return html`<div role="alert">${this.#troubles()}</div>
      <div class="latest" aria-busy=${!current}>
        <p role="status">${entry ? this.#account(entry, value.names) : say("panel.latest.none")}</p>
        ${entry && recastButton(this.session, entry)}${entry && this.#undo(entry)}
      </div>`;
  }

  #troubles(): unknown {
    const { troubles } = this.session;
    if (troubles.length === 0) return nothing;
    const count = troubles.length - MOST_SENTENCES;
    return html`<div class="trouble">
      ${icon("warning")}
      <div>
        ${troubles.slice(0, MOST_SENTENCES).map((trouble) => html`<p>${trouble}</p>`)}
        ${count > 0 ? say("panel.and_more", { count }) : nothing}
      </div>
      ${iconButton("close", say("panel.dismiss"), () => this.session.tell([]))}
    </div>`;
  }

  /** A long entry is told by how it ended for each creature, the worst off first. */
  #account(entry: HistoryEntry, names: History["names"]): string {
    const { creatures } = this.session.client;
    const tell = (events: Event[]) =>
      events.map((event) => sayEvent(event, names[event.who] ?? this.session.nameOf(event.who)));
    if (entry.events.length <= MOST_SENTENCES)
      return tell(entry.events).join(" ") || sayTitle(entry);
    const weight = ({ who }: Event) =>
      who ? (creatures.get(who)?.details.status.severity ?? 0) : Number.MAX_SAFE_INTEGER;
    const endings = [...new Map(entry.events.map((event) => [event.who, event])).values()];
    const told = tell(endings.sort((a, b) => weight(b) - weight(a)).slice(0, MOST_SENTENCES));
    const count = endings.length - told.length;
    const rest = count ? [say("panel.latest.more", { count })] : [];
    const title = endings.some(({ who }) => !who) ? [] : [`${sayTitle(entry)} ·`];
    return [...title, ...told, ...rest].join(" ");
  }

  #undo({ seq, kind, undoable }: HistoryEntry): unknown {
    if (!undoable) return nothing;
    const label = say(kind === "undo" ? "panel.history.redo" : "panel.history.undo");
    return button(label, () => this.session.revise({ type: "undo", seq }), { icon: "undo" });
  }
}
