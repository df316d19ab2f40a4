import { nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Result } from "../../client/protocol";
import type { Creature, Step } from "../../client/types";
import { idsOf } from "../creatures";
import { button } from "../parts/controls";
import { sayState, sayStates } from "../parts/names";
import type { Session } from "../session";
import { summary } from "./summary";
import type { Ward } from "./ward";

interface Run {
  before: Map<string, Creature>;
  listed: string[];
  result: Result;
}

/** Runs triage, and tells what it did to the patients and to anyone else whose state changed. */
export class Report {
  #run: Run | null = null;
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
    if (!this.#run || this.#isOutdated(this.#run.result)) return nothing;
    const { before, listed, result } = this.#run;
    const bystanders = Object.entries(result.creatures).flatMap(([id, view]) => {
      const [was, details] = [before.get(id), result.details[id]];
      if (!was || !details || listed.includes(id)) return [];
      const now = { id, view, details };
      return sayState(now) === sayState(was) ? [] : now;
    });
    const drawn = summary(this.session, {
      seq: result.seq,
      events: result.events,
      names: {},
      before: Object.fromEntries([...before].map(([id, { view }]) => [id, view])),
      after: result.creatures,
      listed,
      meanwhile: sayStates(bystanders),
      isNew: true,
    });
    return keyed(result, drawn);
  }

  /** Once it is revised, or a question that stopped it is answered, the run ended otherwise. */
  #isOutdated({ seq, details }: Result): boolean {
    const { revised, client } = this.session;
    const isAnswered = (id: string) =>
      details[id]?.prompt && client.creatures.get(id)?.details.prompt?.id !== details[id].prompt.id;
    return revised.has(seq) || Object.keys(details).some(isAnswered);
  }

  async #start(step: Step): Promise<void> {
    const { session } = this;
    const before = new Map(session.client.creatures);
    const listed = idsOf(this.ward.patients);
    session.change(() => (this.#running = true));
    const result = await session.send([step]);
    session.change(() => {
      this.#running = false;
      if (result) this.#run = { before, listed, result };
    });
  }
}
