import { html, nothing, type TemplateResult } from "lit";
import type { Event, History, HistoryEntry } from "../client/protocol";
import { button, iconButton } from "../widgets/button";
import { icon } from "../widgets/icons";
import { say, sayEvent } from "../words";
import { CachedQuery } from "./cached-query";
import type { PanelContext } from "./context";
import { recastButton, saySubjects, sayTitle } from "./history/entry";
import { sayStates } from "./parts/state";
import { keyEvents } from "./parts/waiting";

const MOST_SENTENCES = 4;
const ENTRIES_SEARCHED = 4;

/** Such an entry often follows from an action, as when Strength is healed, and would hide its Undo. */
const onlyFollowsSheet = ({ steps, undoable }: HistoryEntry) =>
  !undoable && String(steps) === "track";

/** The foot of the panel: what happened last, with its undo, and why an action failed. */
export class Footer {
  readonly #history: CachedQuery<History>;

  constructor(readonly panel: PanelContext) {
    this.#history = new CachedQuery(panel);
  }

  render(): TemplateResult {
    const { value, current } = this.#history.get("latest", () =>
      this.panel.history({ limit: ENTRIES_SEARCHED }),
    );
    const entry = value?.entries.find((each) => !onlyFollowsSheet(each)) ?? value?.entries[0];
    return html`<div role="alert">${this.#errors()}</div>
      <div class="latest" aria-busy=${!current}>
        <p role="status">${value && entry ? this.#describe(entry, value.names) : say("panel.latest.none")}</p>
        ${entry && recastButton(this.panel, entry)}${entry && this.#undo(entry)}
      </div>`;
  }

  #errors(): unknown {
    const { errors } = this.panel;
    if (errors.length === 0) return nothing;
    const count = errors.length - MOST_SENTENCES;
    return html`<div class="trouble">
      ${icon("warning")}
      <div>
        ${errors.slice(0, MOST_SENTENCES).map((error) => html`<p>${error}</p>`)}
        ${count > 0 ? say("list.more", { count }) : nothing}
      </div>
      ${iconButton("close", say("panel.dismiss"), () => this.panel.showErrors())}
    </div>`;
  }

  /** A long or repetitive entry is summed up as the state in which it left each creature. */
  #describe(entry: HistoryEntry, names: History["names"]): string {
    const { panel } = this;
    const nameOf = (id: string) => names[id] ?? panel.nameOf(id);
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
    const creatures = entry.who.flatMap((id) => panel.client.creatures.get(id) ?? []);
    return `${ofTheWorld.join(" ") || cause} ${sayStates(panel.manifest, creatures)}`;
  }

  #undo({ seq, kind, undoable }: HistoryEntry): unknown {
    if (!undoable) return nothing;
    const label = say(kind === "undo" ? "panel.history.redo" : "panel.history.undo");
    return button(label, () => this.panel.revise({ type: "undo", seq }), { icon: "undo" });
  }
}
