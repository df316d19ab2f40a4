/** Holds a player's rest to the length that the world's game system gives it. */
import { NIGHT_HOURS } from "../sheets/happenings";
import { gameSystem } from "../systems";
import type { HitData } from "./pending-hit";

/** `onCut` hears the hours claimed and the hours given, for each rest that was too long. */
export function withRestsCutToLength(
  data: HitData,
  onCut: (claimed: number, given: number) => void,
): HitData {
  const cut = <Rest extends Record<string, unknown>>(rest: Rest): Rest => {
    const { hours = NIGHT_HOURS, long } = rest;
    const most = gameSystem().restHours?.(long !== false) ?? NIGHT_HOURS;
    if (typeof hours !== "number" || hours <= most) return rest;
    onCut(hours, most);
    return { ...rest, hours: most };
  };
  return {
    ...data,
    happenings: data.happenings.map((it) => (it.kind === "slept" ? cut(it) : it)),
    steps: data.steps.map((it) => (it.do === "slept" ? cut(it) : it)),
  };
}
