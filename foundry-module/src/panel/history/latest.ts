import { html, nothing, type TemplateResult } from "lit";
import type { Event, History, HistoryEntry } from "../../client/protocol";
import { icon } from "../../widgets/icons";
import { say, sayEvent } from "../../words";
import { button, iconButton } from "../parts/controls";
import { sayStates } from "../parts/names";
import { keyEvents } from "../parts/waits";
import { Question } from "../question";
import type { Session } from "../session";
import { recastButton, saySubjects, sayTitle } from "./entry";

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

  /** An entry that is long or repeats itself is told by where it left each creature. */
  #account(entry: HistoryEntry, names: History["names"]): string {
    const { session } = this;
    const nameOf = (id: string) => names[id] ?? session.nameOf(id);
    const tell = (event: Event) => sayEvent(event, nameOf(event.who));
    const told = [...keyEvents(entry.waiting), ...entry.events].map(tell);
    if (told.length === 0) {
      return [sayTitle(entry), saySubjects(entry, nameOf)].filter(Boolean).join(" · ");
    }
    if (told.length <= MOST_SENTENCES && new Set(told).size === told.length) {
      return told.join(" ");
    }
    const ofTheWorld = entry.events.filter(({ who }) => !who).map(tell);
    const cause = entry.who.length === 1 ? told[0] : `${sayTitle(entry)} ·`;
    const creatures = entry.who.flatMap((id) => session.client.creatures.get(id) ?? []);
    return `${ofTheWorld.join(" ") || cause} ${sayStates(creatures)}`;
  }

  #undo({ seq, kind, undoable }: HistoryEntry): unknown {
    if (!undoable) return nothing;
    const label = say(kind === "undo" ? "panel.history.redo" : "panel.history.undo");
    return button(label, () => this.session.revise({ type: "undo", seq }), { icon: "undo" });
  }
}
