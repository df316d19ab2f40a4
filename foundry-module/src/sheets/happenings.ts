/** Works out what happened from an actor's pools before and after an update. */
import * as v from "valibot";
import { Counts } from "./counts";
import { Count, type Pools } from "./pools";

/** Without a `level`, the rules use the `spell`'s usual one. `casting` is its chat card's id. */
export type Cure = v.InferOutput<typeof Cure>;
const Cure = v.object({
  spell: v.nullish(v.string()),
  level: v.nullish(Count),
  casting: v.nullish(v.string()),
});

export const NIGHT_HOURS = 8;

/** A rest: by default a night's, which the system calls long, with no long-term care asked for. */
export type Sleep = v.InferOutput<typeof Sleep>;
const Sleep = v.object({
  hours: v.optional(v.number()),
  long: v.optional(v.boolean()),
  cared: v.optional(v.boolean()),
});

const DamageType = v.pipe(v.string(), v.minLength(1), v.maxLength(200));

/** What the system or a user did to an actor, as the client that did it saw it. */
export type Happening = v.InferOutput<typeof Happening>;
export const Happening = v.variant("kind", [
  // The system's damage, or a delta typed on a bar: the true amount, before temporary HP or a clamp.
  v.object({
    kind: v.literal("blow"),
    amount: Count,
    type: v.optional(DamageType),
    critical: v.optional(v.boolean()),
  }),
  // A lower value typed over the old. One that came `withMaximum` is never a blow.
  v.object({
    kind: v.literal("lowered"),
    amount: Count,
    tempFirst: v.boolean(),
    withMaximum: v.optional(v.boolean()),
  }),
  // A rise, net of any change of maximum. With a `cure`, it may be 0. `toTotal` means that a new
  // total was set, and not an amount added.
  v.object({
    kind: v.literal("healed"),
    amount: Count,
    cure: v.nullish(Cure),
    toTotal: v.optional(v.boolean()),
  }),
  // Temporary HP set by anything but a blow.
  v.object({ kind: v.literal("temp"), value: Count }),
  v.object({ kind: v.literal("slept"), ...Sleep.entries }),
  v.object({ kind: v.literal("exerted") }),
  // The system's own save against dying: the face of its d20, and all that was added to that.
  v.object({ kind: v.literal("saved"), face: Count, bonus: v.number() }),
  // Mirrored counts that were set on the sheet.
  v.object({ kind: v.literal("counted"), counts: Counts }),
  // This actor made an attack roll against these creatures.
  v.object({ kind: v.literal("attacked"), targets: v.array(v.string()) }),
]);

interface PoolChange {
  /** The pools that the happenings start from. */
  before: Pools;
  happenings: Happening[];
}

/** What is known of an update beyond its numbers. */
export interface Cause {
  /** `dealt` is damage or healing; `typed` is a new total typed on a bar; `copied` is never a blow. */
  how: "dealt" | "typed" | "copied" | "rest" | "save";
  /** For a `save`. The update is the system's result for it, which the ruleset's will replace. */
  roll?: { face: number; bonus: number };
  /** For a `rest`: the names of mirrored values that it must leave as they are. */
  spares?: string[];
  sleep?: Sleep;
  /** Hit points lost, or gained if below 0, where the system may clamp some away. */
  loss?: number;
  cure?: Cure;
  /** Of mixed damage, the largest part's. */
  type?: string;
  critical?: boolean;
  /** What it came from, such as a row of a chat card, by which the service can find it again. */
  source?: string;
}

/** The change in hit points that a change of their maximum does not explain. */
export function unexplained(before: Pools, after: Pools): number {
  const change = after.hp - before.hp;
  const shift = after.max - before.max;
  return change - Math.min(Math.max(change, Math.min(shift, 0)), Math.max(shift, 0));
}

/**
 * Where hit points do not follow their maximum, all of their change is a happening. It comes after
 * a rise of the maximum and before a fall, so that the cap takes nothing that the system kept.
 */
export function changeBetween(
  before: Pools,
  after: Pools,
  hpFollowsMax: boolean,
  cause?: Cause,
): PoolChange {
  if (hpFollowsMax) return { before, happenings: happeningsOf(before, after, cause) };
  if (after.max >= before.max) {
    const raised = { ...before, max: after.max };
    return { before: raised, happenings: happeningsOf(raised, after, cause) };
  }
  const isCapped = after.hp >= after.max && before.hp >= after.max;
  const uncapped = { ...after, hp: isCapped ? before.hp : after.hp, max: before.max };
  const happenings = happeningsOf(before, uncapped, cause).map((happening) =>
    happening.kind === "lowered" ? { ...happening, withMaximum: true } : happening,
  );
  return { before, happenings };
}

/** A type that the service would refuse is left out, so that it cannot cost the hit. */
function blowOf(amount: number, { type, critical }: Cause): Happening {
  return {
    kind: "blow",
    amount,
    ...(v.is(DamageType, type) && { type }),
    ...(critical && { critical }),
  };
}

function happeningsOf(before: Pools, after: Pools, cause?: Cause): Happening[] {
  const tempSpent = Math.max(0, before.temp - after.temp);
  const hpLost = -unexplained(before, after);
  // Temporary hit points that fall by themselves have merely run out.
  const tempFirst = tempSpent > 0 && hpLost >= 0 && (cause !== undefined || hpLost > 0);
  const loss = cause?.loss ?? hpLost + (tempFirst ? tempSpent : 0);

  const happenings: Happening[] = [];
  if (loss > 0 && cause?.how === "dealt") happenings.push(blowOf(loss, cause));
  else if (loss > 0) happenings.push({ kind: "lowered", amount: loss, tempFirst });
  else if (cause?.cure) happenings.push({ kind: "healed", amount: -loss || 0, cure: cause.cure });
  else if (loss < 0)
    happenings.push({ kind: "healed", amount: -loss, toTotal: cause?.how !== "dealt" });

  if (after.temp !== before.temp && !(tempFirst && loss > 0)) {
    happenings.push({ kind: "temp", value: after.temp });
  }
  return happenings;
}
