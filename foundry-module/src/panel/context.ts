import { type ServiceClient, ServiceError } from "../client/client";
import type { Event, History, HistoryQuery, Manifest, Result, WorldInfo } from "../client/protocol";
import type { Creature, Revision, Step } from "../client/types";
import { say, sayEvent } from "../words";
import type { PanelHost, Place } from "./host";

export function sayFailure(error: unknown): string {
  if (!(error instanceof ServiceError)) throw error;
  if (error.code === "offline") return say("outage.not_sent");
  return say("panel.error.failed", { cause: error.message });
}

/** What every part of the panel shares: the world, and the way to change it. */
export class PanelContext {
  /** Why the GM's last action did nothing, or did less than was asked. */
  errors: string[] = [];
  /** Entries that anyone has undone or otherwise revised while the panel was open. */
  readonly revised = new Set<number>();
  /** The words of rulesets that are not in play, from history and previews. */
  readonly otherWords: Record<string, string> = {};

  constructor(
    readonly client: ServiceClient,
    readonly host: PanelHost,
    readonly redraw: () => void,
    readonly show: (place: Place) => void,
  ) {}

  /** Nothing that reads this or `manifest` is drawn before the service's welcome. */
  get world(): WorldInfo {
    return this.client.world as WorldInfo;
  }

  get manifest(): Manifest {
    return this.client.manifest as Manifest;
  }

  get creatures(): Creature[] {
    return [...this.client.creatures.values()];
  }

  nameOf(id: string): string {
    return this.client.creatures.get(id)?.details.name ?? say("panel.removed_creature");
  }

  /** Changes the panel's own state, and redraws. */
  update(change: () => unknown): void {
    change();
    this.redraw();
  }

  async history(query: Omit<HistoryQuery, "id" | "type">): Promise<History> {
    const history = await this.client.ask({ type: "history", ...query });
    Object.assign(this.otherWords, history.words);
    return history;
  }

  send(steps: Step[], reason?: string): Promise<Result | null> {
    return this.#showRefusals(this.host.sender.command(steps, { origin: "gm", reason }));
  }

  revise(revision: Revision): Promise<Result | null> {
    return this.#showRefusals(this.host.sender.revise(revision));
  }

  /** Null if the request failed, in which case the GM is told why. */
  async attempt<Answer>(request: Promise<Answer>): Promise<Answer | null> {
    try {
      return await request;
    } catch (error) {
      this.showErrors(sayFailure(error));
      return null;
    }
  }

  /** Replaces the errors that are showing. */
  showErrors(...errors: string[]): void {
    this.update(() => (this.errors = errors));
  }

  async #showRefusals(request: Promise<Result>): Promise<Result | null> {
    const result = await this.attempt(request);
    const word = (event: Event) =>
      sayEvent(event, result?.details[event.who]?.name ?? this.nameOf(event.who));
    if (result) this.update(() => (this.errors = result.events.filter((e) => e.refused).map(word)));
    return result;
  }
}
