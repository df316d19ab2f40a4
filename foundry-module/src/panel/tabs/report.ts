import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import type { Event, Result } from "../../service/protocol";
import type { Creature, Step } from "../../service/types";
import { say, sayEvent } from "../../words";
import { button } from "../parts/controls";
import { differences } from "../parts/differences";
import { eventLine } from "../parts/events";
import { sayState, sayStates } from "../parts/names";
import { reveal } from "../parts/reveal";
import type { Session } from "../session";
import type { Ward } from "./ward";

const MOST_EVENTS = 500;

/** What a stretch of time did to the ward, and to anyone else whose state turned. */
export class Report {
  #run: { before: Map<string, Creature>; listed: Creature[]; result: Result } | null = null;
  #running = false;

  constructor(
    readonly session: Session,
    readonly ward: Ward,
  ) {}

  runButton(label: string, step: Step, disabled: boolean): TemplateResult {
    return button(label, () => this.#start(step), {
      kind: "primary",
      icon: "play",
      disabled: disabled || this.#running,
    });
  }

  render(): unknown {
    if (!this.#run || this.session.revised.has(this.#run.result.seq)) return nothing;
    const { before, listed, result } = this.#run;
    const told = Map.groupBy(result.events, ({ who }) => who);
    const undo = () => this.session.revise({ type: "undo", seq: result.seq });
    const outcomes = listed.flatMap(({ id, view, details: { name } }) => {
      const [after, events] = [result.creatures[id], told.get(id)];
      if (!after || !events) return [];
      const outcome = result.details[id]?.prompt
        ? html`<strong>${say("panel.report.waits")}</strong>`
        : differences(view, after);
      return html`<dt>${name}</dt><dd>${outcome}${this.#rolls(events, name)}</dd>`;
    });
    const bystanders = Object.entries(result.creatures).flatMap(([id, view]) => {
      const [was, details] = [before.get(id), result.details[id]];
      if (!was || !details || listed.includes(was)) return [];
      const now = { id, view, details };
      return sayState(now) === sayState(was) ? [] : now;
    });
    if (bystanders.length) {
      outcomes.push(html`<dt>${say("panel.report.others")}</dt><dd>${sayStates(bystanders)}</dd>`);
    }
    const report = html`<section class="report inset stack" ${ref(reveal)}
      aria-label=${say("panel.report.label")}>
      <div class="cluster">
        <strong>${told.get("")?.map((event) => `${sayEvent(event, "")} `)}</strong>
        <span class="trailing"></span>
        ${button(say("panel.history.undo"), undo, { icon: "undo" })}
      </div>
      <dl>${outcomes}</dl>
    </section>`;
    return keyed(result, report);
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
    const listed = this.ward.patients;
    const result = await this.session.send([step]);
    this.session.change(() => {
      this.#running = false;
      if (result) this.#run = { before, listed, result };
    });
  }
}
