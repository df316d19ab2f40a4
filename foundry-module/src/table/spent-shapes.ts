import { findActor, mayBecome, ownPoolOf } from "../actors/identity";
import { nameOf } from "../actors/in-play";
import type { Creature } from "../client/types";
import type { HitData } from "../outbox/pending-hit";
import type { WriterContext } from "../outbox/writer-context";
import { say } from "../words";

/** Changes back each shape whose own hit points have run out, and passes on what is carried over. */
export class SpentShapes {
  readonly #ending = new Set<string>();

  constructor(
    private readonly context: WriterContext,
    private readonly differs: (id: string) => boolean,
  ) {}

  end(ids: Iterable<string>): void {
    const { client, outbox, warn } = this.context;
    for (const id of ids) {
      const creature = client.creatures.get(id);
      const actor = creature && this.#isSpent(creature) && findActor(id);
      // A hit that the service does not have yet would be deleted with the shape.
      if (!actor || outbox.isAhead(actor) || this.differs(id) || this.#ending.has(id)) continue;
      this.#ending.add(id);
      this.#changeBack(actor, creature)
        .catch((error) =>
          warn(say("table.writeFailed", { name: nameOf(actor), cause: String(error) })),
        )
        .finally(() => this.#ending.delete(id));
    }
  }

  /** Bleeding, or a wound that passes hit points by, can finish it with nothing to carry over. */
  #isSpent({ view, details }: Creature): boolean {
    if (!details.shape || !details.tracked) return false;
    const isOut = view.hp <= 0 || view.conditions.includes("dead");
    return !!details.carried_over || (isOut && !this.context.client.world.settings.paused);
  }

  async #changeBack(shape: Actor, { details }: Creature): Promise<void> {
    const trueForm = await ownPoolOf(shape)?.end();
    if (!trueForm || !mayBecome(shape, trueForm)) return;
    for (const step of details.carried_over ?? []) {
      await this.context.recordCarriedOver(trueForm, step as HitData["steps"][number]);
    }
  }
}
