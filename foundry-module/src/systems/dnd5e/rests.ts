/** The system's rests, each as long as its configuration says. */
import { discard, listen, numberAt, read, systemSetting } from "../../foundry/api";
import { isMirrored } from "../../sheets/counts";
import { NIGHT_HOURS, type Sleep } from "../../sheets/happenings";
import { D20_POOLS } from "../../sheets/pools";
import type { Capture } from "../game-system";
import { EXHAUSTION } from "./exhaustion";

interface Rest {
  type: string;
  updateData: object;
}

/** By the world's variant of resting, as any module has left it. */
export function restHours(long: boolean): number {
  const path = `DND5E.restTypes.${long ? "long" : "short"}.duration.${systemSetting("restVariant")}`;
  return (numberAt(CONFIG, path) ?? 0) / 60;
}

function lengthOf({ type }: Rest, config: object): Required<Pick<Sleep, "hours" | "long">> {
  const long = type === "long";
  const minutes = numberAt(config, "duration");
  return { long, hours: minutes === undefined ? restHours(long) : Math.max(0, minutes) / 60 };
}

/** Where the rest's update changes counts that we keep too, the rest is saved in that update. */
export function watchRest(capture: Capture): void {
  const isInUpdate = ({ type }: Rest) =>
    type === "long" && (capture.systemRules().rest_heals || isMirrored("exhaustion"));
  listen("dnd5e.preRestCompleted", (actor: Actor, rest: Rest, config: object) => {
    if (!capture.overrules(actor)) return;
    if (isInUpdate(rest)) {
      // The system eases no exhaustion for the starved or the parched.
      const spares = read(rest.updateData, EXHAUSTION) === undefined ? ["exhaustion"] : [];
      capture.explain(rest.updateData, { how: "rest", spares, sleep: lengthOf(rest, config) });
    }
    if (read(rest.updateData, D20_POOLS.hp) === undefined) return;
    if (capture.systemRules().rest_heals) return;
    discard(rest.updateData, D20_POOLS.hp);
    // The system's chat card reports these.
    foundry.utils.mergeObject(rest, { dhp: 0, deltas: { hitPoints: 0 } });
  });
  listen("dnd5e.restCompleted", (actor: Actor, rest: Rest, config: object) => {
    const length = lengthOf(rest, config);
    const counts = (length.long || length.hours >= NIGHT_HOURS) && capture.overrules(actor);
    if (counts && !isInUpdate(rest)) void capture.record(actor, { kind: "slept", ...length });
  });
}
