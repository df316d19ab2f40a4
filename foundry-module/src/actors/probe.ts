/** The temporary actor of "Check this world". Its hits are captured, and never sent. */
import { read } from "../foundry/api";
import type { Happening } from "../sheets/happenings";

export const PROBE_FLAGS = { bleedout: { probe: true } };
/** Begins the id of the creature that the check makes in the service. Chat leaves it out. */
export const PROBE_ID_PREFIX = "bleedout-check-";
export const SEEN = "flags.bleedout.seen";

export function isProbe(actor: Actor): boolean {
  return read(actor, "flags.bleedout.probe") === true;
}

/** The happenings saved on a probe. They go in a flag, as a real hit does. */
export function seenOn(probe: Actor): Happening[] {
  return read<Happening[]>(probe, SEEN) ?? [];
}
