import * as v from "valibot";
import { Counts } from "../sheets/counts";
import { Happening } from "../sheets/happenings";
import { Pools } from "../sheets/pools";
import { ClaimedReading } from "./clock-reading";

const MOST_CHARACTERS = 8_000;
const MOST_PARTS = 15;

/** A hit, or any other action, that is still saved in its actor's flags. */
export interface PendingHit {
  id: string;
  creatureId: string;
  /** It includes the creature's id, so that one actor's hit cannot use up another's receipt. */
  receipt: string;
  /** The flag's JSON. */
  text: string;
  /** Null if the text is malformed. */
  data: HitData | null;
  /** The service has it, or it was dropped. The next write to the actor clears it. */
  answered: boolean;
  /** Why the service failed on it. It and the creature's later hits wait for the GM. */
  failure: string | null;
}

const Id = v.pipe(v.string(), v.regex(/^[\w-]{1,120}$/));
const Plain = v.union([v.string(), v.number(), v.boolean(), v.null()]);
const Flat = v.union([Plain, v.array(Plain)]);
/** The service checks a step's fields. This only limits their nesting, so that it can read them. */
const Field = v.union([Plain, v.array(Flat), v.record(v.string(), Flat)]);

/** Anyone who owns the actor can write this, so it is checked before use. */
export type HitData = v.InferOutput<typeof HitData>;
const HitData = v.object({
  actor: v.string(),
  /** Who says that they wrote it. This gives no rights. */
  user: v.string(),
  /** Greater than that of every hit that its client had seen. */
  order: v.number(),
  /** Shared by the hits of one action on several actors. */
  burst: Id,
  /** What its happenings came from, such as a row of a chat card. */
  source: v.optional(Id),
  happenings: v.array(Happening),
  steps: v.array(v.objectWithRest({ do: v.string() }, Field)),
  /** It is what is left of a hit on this shape of the actor's, whose id and receipt it has. */
  shape: v.optional(v.string()),
  helpless: v.boolean(),
  inCombat: v.boolean(),
  moment: ClaimedReading,
  before: v.nullish(Pools),
  /** Counts that had changed on the sheet before the hit, with no update captured. */
  counts: v.optional(Counts),
  /** The `seq` of the actor's stamp, as the hit's client had it. */
  stampSeq: v.nullish(v.number()),
});

export function parseHit(id: string, text: string): HitData | null {
  // JSON escapes half a surrogate pair, which would not be UTF-8 on the wire.
  if (!v.is(Id, id) || text.length > MOST_CHARACTERS || /\\ud[89a-f]/.test(text)) return null;
  const { success, output } = v.safeParse(HitData, JSON.parse(text));
  return success && output.happenings.length + output.steps.length <= MOST_PARTS ? output : null;
}
