import { type Stamp, stampOf } from "../actors/flags";
import { findActor } from "../actors/identity";
import type { ServiceClient } from "../client/client";
import { Memory } from "../foundry/memory";

/** The latest stamp that this browser saw on an actor. A restored world has an older one. */
export type Sighting = Pick<Stamp, "instance" | "ruleset" | "seq">;

/** What this browser remembers of each creature's actor, so that it can tell when a world was restored. */
export class Sightings extends Memory<Sighting> {
  /** The latest entries that this browser `saw`, and that it `wrote` to the table. */
  readonly #journal = new Memory<number>("witnessed");

  constructor() {
    super("sightings");
  }

  override load(): void {
    super.load();
    this.#journal.load();
  }

  follow(client: ServiceClient): void {
    const note = () => {
      this.#journal.set("saw", client.seq);
      if (client.lease) this.#journal.set("wrote", client.seq);
    };
    client.on("welcome", ({ seq, last_clock }) => {
      const [saw = 0, wrote = 0] = ["saw", "wrote"].map((key) => this.#journal.get(key));
      if (seq > saw && last_clock > wrote) this.#keepOnlyDoubts();
      note();
    });
    client.on("changes", note);
  }

  /** Another browser has run the table since, so a stamp that we know may not be the last written. */
  #keepOnlyDoubts(): void {
    this.keepOnly((id) => {
      const actor = findActor(id);
      return !!actor && (this.get(id)?.seq ?? 0) > (stampOf(actor)?.seq ?? 0);
    });
  }
}
