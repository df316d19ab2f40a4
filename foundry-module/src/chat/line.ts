/** Words one creature's line on a card. Every browser receives it, so it holds no NPC's secrets. */
import type { Event, Manifest, Roll } from "../client/protocol";
import { type Badge, badgesOf, type Look, lookOf } from "../widgets/view";
import { lookUp, numeral, say, sayEvent, sayPhrase, sayRoll } from "../words";
import {
  attemptFailed,
  isAboutInjury,
  isNews,
  isPlayersCheck,
  isTreating,
  lostHitPoints,
  type Occasion,
  type Outcome,
  publicRoll,
  spendsShape,
} from "./news";

export interface Sentence {
  text: string;
  roll?: Roll | null;
  /** The roll in words, so that it outlasts a change of ruleset. */
  rollText?: string;
  /** It is part of a long story, such as the days of a rest, and is shown only on request. */
  folded?: boolean;
  /** It tells of a player character's check for an NPC, whose DC is left out with the roll. */
  isHealers?: boolean;
}

export interface Line extends Look {
  who: string;
  /** What players call the creature. Null hides the line from them. */
  name: string | null;
  /** The look in words, so that it outlasts a change of ruleset. Cards from 0.1.0 have none. */
  badges?: Badge[];
  story: Sentence[];
  /** The names of those that it took, for the GM's tools. */
  injuries?: string[];
}

const INJURY_NEWS: Record<string, "taken" | "ended"> = {
  injured: "taken",
  injury_replaced: "taken",
  injury_healed: "ended",
  injury_mended: "ended",
};
const LONGEST_STORY = 60;
const LONGEST_UNFOLDED = 8;
/** Passing time has more to tell than this only in a long run, such as triage. */
const LONGEST_UNFOLDED_FOR_TIME = 3;

/** An NPC's line has what its token and its effects show: no dice, and no days. */
export function lineOf(outcome: Outcome, occasion: Occasion, name: string | null): Line {
  const story =
    outcome.player && name ? characterStory(outcome, occasion, name) : npcStory(outcome, occasion);
  const injuries = outcome.events
    .filter(({ kind }) => INJURY_NEWS[kind] === "taken")
    .map(({ facts }) => String(facts.injury_name));
  return { ...lineWith(story, outcome, name), ...(injuries.length > 0 && { injuries }) };
}

/**
 * Says why a step had no effect, if the action's own card does not. An NPC's note has no story: the
 * GM's browser reads the reasons from the journal.
 */
export function noteOf(outcome: Outcome, occasion: Occasion, name: string | null): Line | null {
  if (occasion === "housekeeping" || attemptFailed(outcome, occasion)) return null;
  const { manifest, player, events } = outcome;
  const healed = isNews(outcome, occasion) || events.some(isAboutInjury);
  const healedNothing = occasion === "rest" && !outcome.waiting && !healed;
  const reasons = healedNothing ? reasonsAmong(manifest, events) : events.filter(isRefusal);
  if (reasons.length === 0) return null;
  const isPublic = player && name && !reasons.some(mayNameOthers);
  const story = isPublic ? reasons.map((event) => ({ text: sayEvent(event, name) })) : [];
  return lineWith(story, outcome, name);
}

/** The refusals, or if there are none, what happened during a rest. Held time has its own notice. */
export function reasonsAmong(manifest: Manifest, events: Event[]): Event[] {
  if (events.some(isRefusal)) return events.filter(isRefusal);
  return events.filter(
    (event) =>
      event.kind !== "time_held" &&
      !hasRole(manifest, event, "untold", "foes_only", "rest_summary"),
  );
}

/** What a player character's waiting step has done so far. */
export function waitingStory(manifest: Manifest, events: Event[], name: string): Sentence[] {
  return events
    .filter((event) => isForChat(manifest, event) && !event.refused)
    .slice(-LONGEST_UNFOLDED)
    .map((event) => sentenceOf(event, name, false));
}

const isRefusal = ({ refused }: Event) => refused;
const mayNameOthers = ({ rule, facts }: Event) => rule === "table" && Object.keys(facts).length > 0;

function hasRole(manifest: Manifest, { kind }: Event, ...roles: Manifest["event_roles"][string][]) {
  return roles.some((role) => manifest.event_roles[kind] === role);
}

function isForChat(manifest: Manifest, event: Event): boolean {
  if (hasRole(manifest, event, "rest_summary", "rest_obstacle")) return true;
  if (isTreating(event) || spendsShape(event)) return true;
  return event.rule !== "table" && !hasRole(manifest, event, "untold", "foes_only");
}

function lineWith(story: Sentence[], outcome: Outcome, name: string | null): Line {
  const { manifest, who, after, events } = outcome;
  // The rules never play the blow that spends a shape, so its wound level is from before that.
  const look = { ...lookOf(manifest, after), ...(events.some(spendsShape) && { wound: null }) };
  return { who, name, ...look, badges: badgesOf(manifest, look), story };
}

/** A ruleset gives an event public words where its usual ones would reveal a secret. */
function sentenceOf(event: Event, name: string, healerIsPlayer: boolean): Sentence {
  const key = `public.${event.kind}`;
  const text = lookUp(key) ? sayPhrase({ key, facts: event.facts }, name) : sayEvent(event, name);
  const roll = publicRoll(event, { player: true, healerIsPlayer });
  return { text, roll, ...(roll && { rollText: sayRoll(roll) }) };
}

function characterStory(outcome: Outcome, occasion: Occasion, name: string): Sentence[] {
  const { manifest } = outcome;
  const events = outcome.events.filter(
    (event) => isForChat(manifest, event) && (!event.refused || attemptFailed(outcome, occasion)),
  );
  const isLong =
    events.length > (occasion === "time" ? LONGEST_UNFOLDED_FOR_TIME : LONGEST_UNFOLDED);
  const story = events.slice(-LONGEST_STORY).map((event) => ({
    ...sentenceOf(event, name, outcome.healerIsPlayer),
    folded:
      event !== events.at(-1) &&
      !INJURY_NEWS[event.kind] &&
      !hasRole(manifest, event, "rest_summary", "rest_obstacle") &&
      (isLong || "day" in event.facts),
  }));
  const count = events.length - story.length;
  return count > 0 ? [{ text: say("chat.earlier", { count }), folded: true }, ...story] : story;
}

function npcStory(outcome: Outcome, occasion: Occasion): Sentence[] {
  if (attemptFailed(outcome, occasion)) return [{ text: say("chat.action_fails") }];
  if (outcome.events.some(spendsShape)) return [{ text: say("chat.shape_spent") }];
  const injuries = outcome.events.flatMap(({ kind, facts }) => {
    const news = INJURY_NEWS[kind];
    return news ? { text: say(`chat.injury.${news}`, facts) } : [];
  });
  const checks = outcome.events
    .filter((event) => isPlayersCheck(event, outcome))
    .slice(-LONGEST_UNFOLDED_FOR_TIME)
    .map(({ roll }) => {
      const facts = { step: say(`step.${roll?.purpose}`), total: numeral(roll?.total ?? 0) };
      return { text: say("chat.healers_check", facts), isHealers: true };
    });
  const bleeds = occasion === "time" && lostHitPoints(outcome);
  return [...checks, ...(bleeds ? [{ text: say("chat.bleeds") }] : []), ...injuries];
}
