import type { ServiceClient } from "../../service/client";
import type { Event } from "../../service/protocol";
import type { Changes, Creature } from "../../service/types";
import { PROBE_ID_PREFIX } from "../../systems/probe";

export interface Outcome {
  /** Undefined where this browser did not see it as it was. */
  before: Creature | undefined;
  after: Creature;
  events: Event[];
  /** Whether its healer, if any, is a player character, whose dice are no secret. */
  openHealer: boolean;
}

/** Remembers each creature as of the last entry told, to see what the next one changed. */
export class Outcomes {
  #known = new Map<string, Creature>();
  #seq = 0;

  constructor(readonly client: ServiceClient) {}

  /** Call on taking the lease, since the entries before that were told by another browser. */
  catchUp(): void {
    this.#known = new Map(this.client.creatures);
    this.#seq = this.client.seq;
  }

  of({ seq, events, creatures, details, removed }: Changes): Outcome[] {
    const isNew = seq > this.#seq;
    const eventsOf = Map.groupBy(events, ({ who }) => who);
    const ids = new Set([...eventsOf.keys(), ...Object.keys(creatures)]);
    const outcomes = [...ids].flatMap((id) => {
      const [known, view, itsDetails] = [this.#known.get(id), creatures[id], details[id]];
      const after = view && itsDetails ? { id, view, details: itsDetails } : known;
      if (!after) return [];
      const healer = this.#known.get((after.details.care ?? known?.details.care)?.healer ?? "");
      const openHealer = healer?.details.player ?? false;
      return {
        before: isNew ? known : undefined,
        after,
        events: eventsOf.get(id) ?? [],
        openHealer,
      };
    });
    if (isNew) {
      this.#seq = seq;
      for (const id of removed) this.#known.delete(id);
      for (const { after } of outcomes) this.#known.set(after.id, after);
    }
    return outcomes.filter(
      ({ after, events }) => events.length > 0 && !after.id.startsWith(PROBE_ID_PREFIX),
    );
  }
}
