/** What chat may say of one creature, and whether that is worth a card. */
import type { Entry, Event, Roll } from "../../service/protocol";
import { type Creature, isBirthright, type View } from "../../service/types";
import { say, sayEvent } from "../../words";
import { type Look, lookOf } from "../look";
import { publicName } from "./public-name";

export interface Sentence {
  text: string;
  roll?: Roll | null;
  /** Part of a long account, such as the days of a rest, which is shown only on request. */
  folded?: boolean;
}

export interface Line extends Look {
  who: string;
  /** Null keeps the line out of the public card. */
  name: string | null;
  story: Sentence[];
}

export interface Outcome {
  /** Undefined where this browser did not see it as it was. */
  before: Creature | undefined;
  after: Creature;
  events: Event[];
  /** Whether its healer, if any, is a player character, whose dice are no secret. */
  openHealer: boolean;
}

const HOUSEKEEPING = new Set([
  "add",
  "assign",
  "mark",
  "options",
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
/** Hints for the GM, housekeeping, and what the line's badges say already. */
const UNTOLD = new Set([
  "joined",
  "morale_broken",
  "morale_shaken",
  "sheet_changed",
  "tending_began",
  "tending_ended",
  "wound_eased",
  "wound_worsened",
]);
const UNFOLDED_LENGTH = 8;
const STORY_LENGTH = 60;

export type Occasion = "housekeeping" | "time" | "override" | "rest" | "attempt" | "action";

export function occasionOf({ steps }: Entry): Occasion {
  const deeds = steps.filter((step) => !HOUSEKEEPING.has(step));
  if (deeds.length === 0) return "housekeeping";
  if (deeds.every((step) => TIME.has(step))) return "time";
  if (deeds.every((step) => step === "override")) return "override";
  if (deeds.some((step) => REST.has(step))) return "rest";
  return deeds.some((step) => ATTEMPTS.has(step)) ? "attempt" : "action";
}

/** An NPC's line is built from what its token shows. Nothing of its events is copied. */
export function lineOf(outcome: Outcome, occasion: Occasion): Line {
  const { id, view, details } = outcome.after;
  const name = publicName(id);
  const story =
    details.player && name ? ownStory(outcome, occasion, name) : onlookersStory(outcome, occasion);
  return { who: id, name, ...lookOf(view), story };
}

function ownStory(outcome: Outcome, occasion: Occasion, name: string): Sentence[] {
  const told = outcome.events.filter(
    ({ rule, kind, refused }) =>
      // The service's own events may name other creatures.
      rule !== "table" && !UNTOLD.has(kind) && (!refused || isThwarted(outcome, occasion)),
  );
  const isLong = told.length > UNFOLDED_LENGTH;
  const story = told.slice(-STORY_LENGTH).map((event) => ({
    text: sayEvent(event, name),
    roll: openRoll(event, outcome),
    folded: event !== told.at(-1) && (isLong || "day" in event.facts),
  }));
  const count = told.length - story.length;
  return count > 0 ? [{ text: say("chat.earlier", { count }), folded: true }, ...story] : story;
}

function openRoll({ roll }: Event, { after, openHealer }: Outcome): Roll | null {
  return after.details.player && (roll?.by !== "healer" || openHealer) ? roll : null;
}

function onlookersStory(outcome: Outcome, occasion: Occasion): Sentence[] {
  if (isThwarted(outcome, occasion)) return [{ text: say("chat.thwarted") }];
  return occasion === "time" && hasBled(outcome) ? [{ text: say("chat.bleeds") }] : [];
}

export function isNews(outcome: Outcome, occasion: Occasion): boolean {
  const { before, after, events } = outcome;
  const differs = (aspect: (view: View) => unknown[]) =>
    String(before ? aspect(before.view) : []) !== String(aspect(after.view));
  if (occasion === "housekeeping") return false;
  if (occasion === "override") return differs(turningPoints);
  const rolled = events.some((event) => openRoll(event, outcome));
  // A card for an NPC's unseen loss to time would tell players when it failed a save.
  if (occasion === "time")
    return (
      rolled ||
      hasBled(outcome) ||
      differs(turningPoints) ||
      (after.details.player && differs(offTheBar))
    );
  if (occasion === "rest" && differs(({ hp }) => [hp])) return true;
  return rolled || isThwarted(outcome, occasion) || differs(icons) || differs(offTheBar);
}

function hasBled({ before, after }: Outcome): boolean {
  const total = ({ hp, temp_hp }: View) => hp + temp_hp;
  return before ? total(after.view) < total(before.view) : false;
}

function isThwarted({ events }: Outcome, occasion: Occasion): boolean {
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
