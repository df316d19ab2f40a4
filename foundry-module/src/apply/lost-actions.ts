import { LOST_ACTION_FLAG, lostActionOf } from "../actors/flags";
import type { Manifest } from "../client/protocol";
import type { Changes } from "../client/types";
import type { UpdateData } from "../foundry/api";
import { stepsFollowing } from "../outbox/steps";

/** Notes who has lost an action. That is no secret, since its card says so. */
export class LostActions {
  readonly #latest = new Map<string, number>();

  note(manifest: Manifest, { seq, entry, events }: Changes): void {
    // An effort that waited behind a prompt is played by the answer to that.
    const efforts = ["answer", ...stepsFollowing(manifest, "exerted")];
    const hasEffort = entry.steps.some((step) => efforts.includes(step));
    for (const { who, kind, rule, refused } of events) {
      const isForbidden = hasEffort && refused && rule !== "table" && kind !== "refused_dead";
      if (isForbidden || manifest.event_roles[kind] === "action_lost") this.#latest.set(who, seq);
    }
  }

  changes(id: string, actor: Actor): UpdateData {
    const seq = this.#latest.get(id);
    return seq === undefined || seq === lostActionOf(actor) ? {} : { [LOST_ACTION_FLAG]: seq };
  }
}
