import { type ServiceClient, ServiceError } from "../client/client";
import type { Event, Result, WorldInfo } from "../client/protocol";
import type { Creature, Revision, Step } from "../client/types";
import { say, sayEvent } from "../words";
import type { PanelHost, Place } from "./host";

export interface Surface {
  requestUpdate(): void;
  show(place: Place): void;
}

export function sayFailure(error: unknown): string {
  if (!(error instanceof ServiceError)) throw error;
  if (error.code === "offline") return say("panel.trouble.offline");
  return say("panel.trouble.failed", { cause: error.message });
}

/** What every part of the panel shares: the world, and the way to change it. */
export class Session {
  /** Why the GM's last action did nothing, or did less than was asked. */
  troubles: string[] = [];
  /** Entries that anyone has undone or otherwise revised while the panel was open. */
  readonly revised = new Set<number>();
  /** Creatures whose unread sheet values the GM has put off filling in. */
  readonly putOff = new Set<string>();

  constructor(
    readonly client: ServiceClient,
    readonly host: PanelHost,
    readonly surface: Surface,
  ) {}

  /** Nothing that reads this is drawn before the first welcome. */
  get world(): WorldInfo {
    return this.client.world as WorldInfo;
  }

  get creatures(): Creature[] {
    return [...this.client.creatures.values()];
  }

  nameOf(id: string): string {
    return this.client.creatures.get(id)?.details.name ?? say("panel.removed_creature");
  }

  /** Makes a change to the panel's own state, and redraws. */
  change(mutate: () => unknown): void {
    mutate();
    this.surface.requestUpdate();
  }

  async send(steps: Step[], reason?: string): Promise<Result | null> {
    return this.#changed(await this.attempt(this.client.command(steps, { origin: "gm", reason })));
  }

  async revise(revision: Revision): Promise<Result | null> {
    return this.#changed(await this.attempt(this.client.revise(revision)));
  }

  /** Null if the request failed, in which case the GM is told why. */
  async attempt<Answer>(request: Promise<Answer>): Promise<Answer | null> {
    try {
      return await request;
    } catch (error) {
      this.tell([sayFailure(error)]);
      return null;
    }
  }

  tell(troubles: string[]): void {
    this.change(() => (this.troubles = troubles));
  }

  #changed(result: Result | null): Result | null {
    const word = (event: Event) =>
      sayEvent(event, result?.details[event.who]?.name ?? this.nameOf(event.who));
    if (result) this.tell(result.events.filter(({ refused }) => refused).map(word));
    return result;
  }
}
