/** What chat may say of one creature. */
import type { Roll } from "../../service/protocol";
import { say, sayEvent } from "../../words";
import { type Look, lookOf } from "../look";
import { hasBled, isThwarted, type Occasion, openRoll } from "./news";
import type { Outcome } from "./outcomes";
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
const UNFOLDED_LENGTH = 8;
/** Time tells more than this only in a long run, such as triage. */
const UNFOLDED_IN_TIME = 3;
const STORY_LENGTH = 60;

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
  const isLong = told.length > (occasion === "time" ? UNFOLDED_IN_TIME : UNFOLDED_LENGTH);
  const story = told.slice(-STORY_LENGTH).map((event) => ({
    text: sayEvent(event, name),
    roll: openRoll(event, outcome),
    folded: event !== told.at(-1) && !SUMMARIES.has(event.kind) && (isLong || "day" in event.facts),
  }));
  const count = told.length - story.length;
  return count > 0 ? [{ text: say("chat.earlier", { count }), folded: true }, ...story] : story;
}

function onlookersStory(outcome: Outcome, occasion: Occasion): Sentence[] {
  if (isThwarted(outcome, occasion)) return [{ text: say("chat.thwarted") }];
  return occasion === "time" && hasBled(outcome) ? [{ text: say("chat.bleeds") }] : [];
}
