/** The temporary actor of "Check this world". The table never minds it; the check does. */

import { read } from "../foundry/api";
import type { Happening, Witness } from "../systems/adapter";

export const PROBE_FLAGS = { bleedout: { probe: true } };
/** Begins the id of the creature that the check makes in the service, which is nobody's news. */
export const PROBE_ID_PREFIX = "bleedout-check-";
const SEEN = "flags.bleedout.seen";

export function isProbe(actor: Actor): boolean {
  return read(actor, "flags.bleedout.probe") === true;
}

/** The happenings last saved on a probe, which travel as the table's do: in a flag. */
export function seenOn(probe: Actor): Happening[] {
  return read<Happening[]>(probe, SEEN) ?? [];
}

export function alsoProbes(
  witness: Witness,
  writeFlags: (actor: Actor, changes: Record<string, unknown>) => Promise<void>,
): Witness {
  const grown = (probe: Actor, happenings: Happening[]) => [...seenOn(probe), ...happenings];
  return {
    minds: (actor) => isProbe(actor) || witness.minds(actor),
    attach(actor, changes, change) {
      if (isProbe(actor)) foundry.utils.setProperty(changes, SEEN, grown(actor, change.happenings));
      else witness.attach(actor, changes, change);
    },
    handOver: (actor, successor) => witness.handOver(actor, successor),
    record: (actor, happenings) =>
      isProbe(actor)
        ? writeFlags(actor, { [SEEN]: grown(actor, happenings) })
        : witness.record(actor, happenings),
  };
}
