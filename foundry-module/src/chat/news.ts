/** Whether what an entry did to a creature is worth a card. */
import type { Entry, Event, Roll } from "../client/protocol";
import { isBirthright, type View } from "../client/types";
import { lookOf } from "../widgets/look";
import type { Outcome } from "./outcomes";

const HOUSEKEEPING = new Set([
  "add",
  "assign",
  "mark",
  "options",
  "plan_rest",
  "remove",
  "ruleset",
  "settings",
  "sheet",
  "track",
]);
const TIME = new Set(["advance", "clock", "end_turn", "held_time", "start_turn", "triage"]);
const REST = new Set(["downtime", "rest", "slept"]);
const ATTEMPTS = new Set(["act", "exert", "stand"]);
const TURNING_POINTS = new Set(["bleeding", "dead", "dying", "stable", "unconscious"]);
const SCRATCHES = new Set(["unhurt", "minor"]);
const ACTION_LOST = new Set([
  "act_failed",
  "act_overwhelmed",
  "collapsed",
  "exertion_overwhelmed",
  "exertion_stunned",
  "wound_reopened",
]);

/** Why a rest did less than its player may expect. */
export const REST_HINDRANCES = new Set([
  "lethal_roll_declined",
  "lethal_roll_too_risky",
  "rest_needs_constitution",
  "wound_needs_complete_rest",
  "wound_needs_rest",
]);

export type Occasion = "housekeeping" | "time" | "override" | "rest" | "attempt" | "action";

export function occasionOf({ steps }: Entry): Occasion {
  const deeds = steps.filter((step) => !HOUSEKEEPING.has(step));
  if (deeds.length === 0) return "housekeeping";
  if (deeds.every((step) => TIME.has(step))) return "time";
  if (deeds.every((step) => step === "override")) return "override";
  if (deeds.some((step) => REST.has(step))) return "rest";
  return deeds.some((step) => ATTEMPTS.has(step)) ? "attempt" : "action";
}

export function isNews(outcome: Outcome, occasion: Occasion): boolean {
  const { player, before, after, events } = outcome;
  const differs = (aspect: (view: View) => unknown[]) =>
    String(before ? aspect(before) : []) !== String(aspect(after));
  if (occasion === "housekeeping") return false;
  if (occasion === "override") return outcome.released || differs(turningPoints);
  const rolled = events.some((event) => openRoll(event, outcome));
  // A card for an NPC's unseen loss to time would tell players when it failed a save.
  if (occasion === "time")
    return rolled || hasBled(outcome) || differs(turningPoints) || (player && differs(offTheBar));
  if (occasion === "rest" && differs(({ hp }) => [hp])) return true;
  if (player && events.some(({ kind }) => REST_HINDRANCES.has(kind))) return true;
  return rolled || isThwarted(outcome, occasion) || differs(icons) || differs(offTheBar);
}

/** Whether it says only that a step is held up. */
export function isWait({ kind }: Event): boolean {
  return kind.startsWith("awaits_") || kind.endsWith("_queued");
}

/** The roll, unless it is an NPC's. */
export function openRoll(
  { roll }: Event,
  { player, openHealer }: Pick<Outcome, "player" | "openHealer">,
): Roll | null {
  return player && (roll?.by !== "healer" || openHealer) ? roll : null;
}

export function hasBled({ before, after }: Outcome): boolean {
  const total = ({ hp, temp_hp }: View) => hp + temp_hp;
  return before ? total(after) < total(before) : false;
}

export function isThwarted({ events }: Outcome, occasion: Occasion): boolean {
  // The dead refuse being attacked too, which is no failure of theirs.
  const failed = ({ refused, kind }: Event) =>
    ACTION_LOST.has(kind) || (refused && kind !== "refused_dead");
  return occasion === "attempt" && events.some(failed);
}

function turningPoints({ conditions }: View): string[] {
  return conditions.filter((condition) => TURNING_POINTS.has(condition));
}

function icons(view: View): string[] {
  const { wound, conditions } = lookOf(view);
  return wound && !SCRATCHES.has(wound) ? [wound, ...conditions] : conditions;
}

/** The harm and care that no hit point bar shows. Empty when there is none. */
function offTheBar(view: View): unknown[] {
  const figures = isBirthright(view)
    ? [(view.max_wp ?? 0) - (view.wp ?? 0), view.lethal, view.treated]
    : [Math.min(view.hp, 0), ...view.bleeds];
  return figures.some(Boolean) ? figures : [];
}
