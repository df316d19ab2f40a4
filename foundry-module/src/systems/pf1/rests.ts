import { discard, listen } from "../../foundry/api";
import { mirroredDamagePaths } from "../../sheets/ability-damage";
import { D20_POOLS } from "../../sheets/pools";
import type { Capture } from "../game-system";
import { OFFSET } from "./damage";

interface Rest {
  restoreHealth: boolean;
  longTermCare: boolean;
  /** Null if its field was left blank. */
  hours: number | null;
}

export function watchRest(capture: Capture): void {
  listen("pf1PreActorRest", (actor: Actor, _rest: Rest, changes: object) => {
    if (!capture.overrules(actor)) return;
    for (const path of [D20_POOLS.hp, OFFSET, ...mirroredDamagePaths()]) discard(changes, path);
  });
  listen("pf1ActorRest", (actor: Actor, { restoreHealth, longTermCare, hours }: Rest) => {
    if (!restoreHealth || !capture.overrules(actor)) return;
    const sleep = { hours: Math.max(0, Number(hours) || 0), cared: !!longTermCare };
    void capture.record(actor, { kind: "slept", ...sleep });
  });
}
