import { PROBE_ID_PREFIX } from "../actors/probe";
import { type Connected, creaturesAfter } from "../client/client";
import type { Changes, Creature } from "../client/types";
import type { Outcome } from "./news";

/** Remembers each creature as of the last entry, to see what the next one changed. */
export class OutcomeTracker {
  #known = new Map<string, Creature>();
  #seq = 0;

  constructor(readonly client: Connected) {}

  /** Call on taking the lease, since another browser posted the cards before that. */
  catchUp(): void {
    this.#known = new Map(this.client.creatures);
    this.#seq = this.client.seq;
  }

  of({ seq, events, creatures, details, removed }: Changes): Outcome[] {
    const isNew = seq > this.#seq;
    const now = creaturesAfter({ creatures, details }, this.#known);
    const changed = new Map(now.map((creature) => [creature.id, creature]));
    const trying = events.filter(({ kind }) => kind === "treat_tried");
    const isPlayer = (id = "") => this.#known.get(id)?.details.player ?? false;
    const outcomes = [...Map.groupBy(events, ({ who }) => who)].flatMap(([who, own]) => {
      const known = this.#known.get(who);
      const after = changed.get(who) ?? known;
      if (!after || who.startsWith(PROBE_ID_PREFIX)) return [];
      const healer = (after.details.care ?? known?.details.care)?.healer;
      const asked = isNew ? known?.details.prompt : null;
      return {
        manifest: this.client.manifest,
        who,
        resumed: !!asked && asked.id !== after.details.prompt?.id,
        player: after.details.player,
        waiting: after.details.prompt !== null,
        before: isNew ? known?.view : undefined,
        after: after.view,
        events: own,
        healerIsPlayer:
          trying.length > 0 ? trying.every((it) => isPlayer(it.who)) : isPlayer(healer),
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
