/** What chat may say of one creature. */

import { publicName } from "../actors/public-name";
import type { Event, Roll } from "../client/protocol";
import { type Look, lookOf } from "../widgets/look";
import { say, sayEvent } from "../words";
import { hasBled, isNews, isThwarted, type Occasion, openRoll, REST_HINDRANCES } from "./news";
import type { Outcome } from "./outcomes";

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
const SUMMARIES = new Set(["rested", "rested_hours"]);
const NEVER_FOLDED = new Set([...SUMMARIES, ...REST_HINDRANCES]);
const UNFOLDED_LENGTH = 8;
/** Time tells more than this only in a long run, such as triage. */
const UNFOLDED_IN_TIME = 3;
const STORY_LENGTH = 60;

/** An NPC's line is built from what its token shows. Nothing of its events is copied. */
export function lineOf(outcome: Outcome, occasion: Occasion, name = publicName(outcome.who)): Line {
  const { who, player, after } = outcome;
  const story =
    player && name ? ownStory(outcome, occasion, name) : onlookersStory(outcome, occasion);
  return { who, name, ...lookOf(after), story };
}

/**
 * Why what was asked came to nothing, where the action's own card does not say. Null if there is
 * nothing to explain. An NPC's line has no story: the GM's browser reads its reasons from the journal.
 */
export function noteOf(
  outcome: Outcome,
  occasion: Occasion,
  name = publicName(outcome.who),
): Line | null {
  if (occasion === "housekeeping" || isThwarted(outcome, occasion)) return null;
  const { who, player, after, events } = outcome;
  const isFruitlessRest = occasion === "rest" && !outcome.waiting && !isNews(outcome, occasion);
  const reasons = isFruitlessRest ? reasonsAmong(events) : events.filter(({ refused }) => refused);
  if (reasons.length === 0) return null;
  const isOpen = player && name && reasons.every(concernsNoOther);
  const story = isOpen ? reasons.map((event) => ({ text: sayEvent(event, name) })) : [];
  return { who, name, ...lookOf(after), story };
}

/** The refusals, or with none, what happened during a rest. */
export function reasonsAmong(events: Event[]): Event[] {
  const refusals = events.filter(({ refused }) => refused);
  if (refusals.length > 0) return refusals;
  return events.filter(({ kind }) => !UNTOLD.has(kind) && !SUMMARIES.has(kind));
}

/** The facts of the service's own events may name other creatures. */
function concernsNoOther({ rule, facts }: Event): boolean {
  return rule !== "table" || Object.keys(facts).length === 0;
}

/** What a player character's waiting step has done so far. */
export function pendingStory(events: Event[], name: string): Sentence[] {
  return events
    .filter((event) => isTold(event) && !event.refused)
    .slice(-UNFOLDED_LENGTH)
    .map((event) => ({
      text: sayOpenly(event, name),
      roll: openRoll(event, { player: true, openHealer: false }),
    }));
}

const isTold = ({ rule, kind }: Event) => rule !== "table" && !UNTOLD.has(kind);

/** A roll's chances would give away the odds, and an NPC carer's bonus. */
function sayOpenly(event: Event, name: string): string {
  return event.kind === "lethal_roll_too_risky"
    ? say("chat.roll_too_risky", { name })
    : sayEvent(event, name);
}

function ownStory(outcome: Outcome, occasion: Occasion, name: string): Sentence[] {
  const told = outcome.events.filter(
    (event) => isTold(event) && (!event.refused || isThwarted(outcome, occasion)),
  );
  const isLong = told.length > (occasion === "time" ? UNFOLDED_IN_TIME : UNFOLDED_LENGTH);
  const story = told.slice(-STORY_LENGTH).map((event) => ({
    text: sayOpenly(event, name),
    roll: openRoll(event, outcome),
    folded:
      event !== told.at(-1) && !NEVER_FOLDED.has(event.kind) && (isLong || "day" in event.facts),
  }));
  const count = told.length - story.length;
  return count > 0 ? [{ text: say("chat.earlier", { count }), folded: true }, ...story] : story;
}

function onlookersStory(outcome: Outcome, occasion: Occasion): Sentence[] {
  if (isThwarted(outcome, occasion)) return [{ text: say("chat.thwarted") }];
  return occasion === "time" && hasBled(outcome) ? [{ text: say("chat.bleeds") }] : [];
}
