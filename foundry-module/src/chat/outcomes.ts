import { PROBE_ID_PREFIX } from "../actors/probe";
import type { ServiceClient } from "../client/client";
import type { Event } from "../client/protocol";
import type { Changes, Creature, View } from "../client/types";

/** What one entry or action did to one creature. */
export interface Outcome {
  who: string;
  player: boolean;
  /** A prompt holds up some of its steps. */
  waiting: boolean;
  /** It let go a step that had been waiting, as an answer does, or a change of settings may. */
  released: boolean;
  /** Undefined where this browser did not see it as it was. */
  before: View | undefined;
  after: View;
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
    const changed = new Map(
      Object.entries(creatures).flatMap(([id, view]) => {
        return details[id] ? [[id, { id, view, details: details[id] }]] : [];
      }),
    );
    const outcomes = [...Map.groupBy(events, ({ who }) => who)].flatMap(([who, own]) => {
      const known = this.#known.get(who);
      const after = changed.get(who) ?? known;
      if (!after || who.startsWith(PROBE_ID_PREFIX)) return [];
      const healer = this.#known.get((after.details.care ?? known?.details.care)?.healer ?? "");
      const asked = isNew ? known?.details.prompt : null;
      return {
        who,
        released: !!asked && asked.id !== after.details.prompt?.id,
        player: after.details.player,
        waiting: after.details.prompt !== null,
        before: isNew ? known?.view : undefined,
        after: after.view,
        events: own,
        openHealer: healer?.details.player ?? false,
      };
    });
    if (isNew) {
      this.#seq = seq;
      for (const id of removed) this.#known.delete(id);
      for (const [id, creature] of changed) this.#known.set(id, creature);
    }
    return outcomes;
  }
}
