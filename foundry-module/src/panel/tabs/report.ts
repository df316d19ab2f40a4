import { html, nothing, type TemplateResult } from "lit";
import type { Event, Result } from "../../service/protocol";
import type { Creature, Step } from "../../service/types";
import { say, sayEvent } from "../../words";
import { button } from "../parts/controls";
import { differences } from "../parts/differences";
import { eventLine } from "../parts/events";
import type { Session } from "../session";

const MOST_CREATURES = 50;
const MOST_EVENTS = 500;

/** One summary of a stretch of time: what it did to each creature, with the rolls folded away. */
export class Report {
  #run: { before: Map<string, Creature>; result: Result } | null = null;
  #running = false;

  constructor(readonly session: Session) {}

  /** The button that lets the time pass. A double click passes it once. */
  runButton(label: string, step: Step, disabled: boolean): TemplateResult {
    return button(label, () => this.#start(step), {
      kind: "primary",
      icon: "play",
      disabled: disabled || this.#running,
    });
  }

  render(): unknown {
    if (!this.#run || this.session.revised.has(this.#run.result.seq)) return nothing;
    const { before, result } = this.#run;
    const told = Map.groupBy(result.events, ({ who }) => who);
    const undo = () => this.session.revise({ type: "undo", seq: result.seq });
    const outcomes = Object.entries(result.creatures).flatMap(([id, after]) => {
      const creature = before.get(id);
      const events = told.get(id);
      if (!creature || !events) return [];
      const { name } = creature.details;
      return html`<dt>${name}</dt>
        <dd>${differences(creature.view, after)}${this.#rolls(events, name)}</dd>`;
    });
    return html`<section class="report inset stack" aria-label=${say("panel.report.label")}>
      <div class="cluster">
        <strong>${told.get("")?.map((event) => `${sayEvent(event, "")} `)}</strong>
        <span class="trailing"></span>
        ${button(say("panel.history.undo"), undo, { icon: "undo" })}
      </div>
      <dl>${outcomes.slice(0, MOST_CREATURES)}</dl>
    </section>`;
  }

  #rolls(events: Event[], name: string): TemplateResult {
    return html`<details>
      <summary>${say("panel.report.events", { count: events.length })}</summary>
      ${events.slice(-MOST_EVENTS).map((event) => eventLine(event, name))}
    </details>`;
  }

  async #start(step: Step): Promise<void> {
    if (this.#running) return;
    this.#running = true;
    const before = new Map(this.session.client.creatures);
    const result = await this.session.send([step]);
    this.session.change(() => {
      this.#running = false;
      if (result) this.#run = { before, result };
    });
  }
}
