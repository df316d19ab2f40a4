/** Settles the effort of a strenuous action before its dice are rolled. */
import { lostActionOf } from "../actors/flags";
import { storedManifest } from "../actors/settings";
import { shownOf } from "../actors/shown";
import { randomId } from "../client/random-id";
import { listen } from "../foundry/api";
import { warn } from "../foundry/notify";
import type { Outbox } from "../outbox/outbox";
import { stepsFollowing } from "../outbox/steps";
import { say } from "../words";
import type { Recorder } from "./recorder";

/** How long an action waits for the service. A wait for someone's roll or approval has no limit. */
const PATIENCE_MS = 6_000;

export class Exertion {
  /** The actors whose present action has had its exertion saved. */
  readonly #saved = new Set<string>();
  /** For each actor that waits, what looks again at whether it must. */
  readonly #waiting = new Map<string, () => void>();
  /** The latest hit for which an action gave up waiting. While it is unanswered, none waits. */
  #overdue: string | undefined;

  /** `isReachable` says whether the service can be expected to answer now. */
  constructor(
    private readonly recorder: Recorder,
    private readonly outbox: Outbox,
    private readonly isReachable: () => boolean,
  ) {
    for (const hook of [
      "updateActor",
      "updateToken",
      "userConnected",
      "createSetting",
      "updateSetting",
    ]) {
      // The outbox must read the same update first.
      listen(hook, () => queueMicrotask(() => this.#waiting.forEach((look) => void look())));
    }
  }

  /** Whether `settle` has dealt with the action that the actor has just made. True only once. */
  wasSettled(actor: Actor): boolean {
    return this.#saved.delete(actor.uuid);
  }

  /** False if the action is lost. With no answer it goes ahead, and its effort counts later. */
  async settle(actor: Actor): Promise<boolean> {
    if (this.#waiting.has(actor.uuid)) {
      warn(say("exertion.waits", { name: actor.name }));
      return false;
    }
    this.#saved.delete(actor.uuid);
    if (!canLoseActions() || !this.recorder.mayBeHurt(actor)) return true;
    this.#saved.add(actor.uuid);
    const [id, lostBefore] = [randomId(), lostActionOf(actor)];
    this.#waiting.set(actor.uuid, () => {});
    try {
      await this.recorder.save(actor, { happenings: [{ kind: "exerted" }] }, id);
      if (!(await this.#answer(actor, id))) return true;
    } finally {
      this.#waiting.delete(actor.uuid);
    }
    const isLost = lostActionOf(actor) !== lostBefore;
    if (isLost) warn(say("exertion.lost", { name: actor.name }));
    return !isLost;
  }

  /** Resolves to true once the hit is painted and has left no question, or to false on giving up. */
  #answer(actor: Actor, id: string): Promise<boolean> {
    const isOverdue = this.outbox.unanswered.some((hit) => hit.id === this.#overdue);
    let timer: ReturnType<typeof setTimeout> | undefined;
    let wasTold = false;
    return new Promise<boolean>((resolve) => {
      const giveUp = () => {
        this.#overdue = this.outbox.on(actor).at(-1)?.id;
        resolve(false);
      };
      const look = () => {
        const hits = this.outbox.on(actor);
        const { prompt, pending } = shownOf(actor) ?? {};
        if (!prompt && !pending && !hits.some((hit) => hit.id === id)) return resolve(true);
        if (isOverdue || !this.isReachable()) return resolve(false);
        if (hits.length > 0) {
          timer ??= setTimeout(giveUp, PATIENCE_MS);
          return;
        }
        clearTimeout(timer);
        timer = undefined;
        if (!wasTold) warn(say("exertion.waits", { name: actor.name }));
        wasTold = true;
      };
      this.#waiting.set(actor.uuid, look);
      look();
    }).finally(() => clearTimeout(timer));
  }
}

/** Where an effort only has a price, that is paid after the action. */
function canLoseActions(): boolean {
  const manifest = storedManifest();
  const isAttempt = (step: string) => manifest?.steps[step]?.occasion === "attempt";
  return !!manifest && stepsFollowing(manifest, "exerted").some(isAttempt);
}
