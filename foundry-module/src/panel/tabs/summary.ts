import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Event, OutcomeReply } from "../../client/protocol";
import { button } from "../../widgets/button";
import { reveal } from "../../widgets/reveal";
import { say, sayEvent } from "../../words";
import type { PanelContext } from "../context";
import { caution } from "../parts/controls";
import { diffList, viewDiff } from "../parts/diff";
import { eventLine } from "../parts/events";

const MOST_EVENTS = 500;
const INJURY_NEWS = ["injured", "injury_healed", "injury_healing"];

interface Summary extends Pick<OutcomeReply, "events" | "names" | "before" | "after"> {
  seq: number;
  /** The creatures that get a line each. */
  listed: string[];
  /** What became of the others. */
  meanwhile: string;
  /** Whether the GM has just run it here, and so wants it scrolled into view. */
  isNew: boolean;
}

function allEvents(events: Event[], name: string): TemplateResult {
  return html`<details>
    <summary>${say("panel.report.events", { count: events.length })}</summary>
    ${events.slice(-MOST_EVENTS).map((event) => eventLine(event, name))}
  </details>`;
}

/** What a run of triage or downtime did to each creature, with its undo. */
export function summary(panel: PanelContext, run: Summary): TemplateResult {
  const told = Map.groupBy(run.events, ({ who }) => who);
  const { manifest } = panel;
  const line = (id: string) => {
    const [before, after, events] = [run.before[id], run.after[id], told.get(id)];
    if (!before || !after || !events) return nothing;
    const name = run.names[id] ?? panel.nameOf(id);
    const waits =
      panel.client.creatures.get(id)?.details.prompt &&
      events.some(({ kind }) => kind.startsWith("awaits_"));
    const obstacles = events.filter(
      ({ kind, refused }) =>
        refused || kind === "night_counted" || manifest.event_roles[kind] === "rest_obstacle",
    );
    const healing = events.filter(({ kind }) => INJURY_NEWS.includes(kind));
    // Those events say more of an injury than the difference in the views would.
    const changes = [
      ...viewDiff(manifest, before, after).filter(({ field }) => field !== "injuries"),
      ...healing.map((event) => ({ field: "injuries", text: sayEvent(event, name) })),
    ];
    return html`<dt>${name}</dt>
      <dd>
        ${waits ? html`<strong>${say("panel.report.waits")}</strong>` : diffList(changes)}
        ${[...new Set(obstacles.map((event) => sayEvent(event, name)))].map(caution)}
        ${allEvents(events, name)}
      </dd>`;
  };
  const undo = () => panel.revise({ type: "undo", seq: run.seq });
  return html`<section class="report inset stack" ${ref(run.isNew ? reveal : undefined)}
    aria-label=${say("panel.report.label")}>
    <div class="cluster">
      <strong>${told.get("")?.map((event) => `${sayEvent(event, "")} `)}</strong>
      <span class="trailing"></span>
      ${button(say("panel.history.undo"), undo, { icon: "undo" })}
    </div>
    <dl>
      ${run.listed.map(line)}
      ${run.meanwhile && html`<dt>${say("panel.report.others")}</dt><dd>${run.meanwhile}</dd>`}
    </dl>
  </section>`;
}
