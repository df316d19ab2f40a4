/** Decides whether what a journal entry did to a creature is worth a chat card. */
import type { Entry, Event, Manifest, Roll, StepForm } from "../client/protocol";
import type { View } from "../client/types";
import { lookOf } from "../widgets/view";

/** What one entry or action did to one creature. */
export interface Outcome {
  manifest: Manifest;
  who: string;
  player: boolean;
  /** Some of its steps wait for the answer to a prompt. */
  waiting: boolean;
  /** A step that had been waiting went ahead, after an answer or a change of settings. */
  resumed: boolean;
  /** Undefined if this browser did not see the creature before the entry. */
  before: View | undefined;
  after: View;
  events: Event[];
  /** If so, the healer's dice are public. */
  healerIsPlayer: boolean;
}

export type Occasion = StepForm["occasion"];

/** The service's own steps, which are in no ruleset's manifest. */
const SERVICE_STEPS: Record<string, Occasion> = {
  add: "housekeeping",
  assign: "housekeeping",
  mark: "housekeeping",
  plan_rest: "housekeeping",
  remove: "housekeeping",
  ruleset: "housekeeping",
  settings: "housekeeping",
  track: "housekeeping",
  clock: "time",
  held_time: "time",
  triage: "time",
  downtime: "rest",
  remedy_rest: "rest",
  slept: "rest",
};

export function occasionOf(manifest: Manifest, { steps }: Pick<Entry, "steps">): Occasion {
  const occasions = steps
    .map((step) => manifest.steps[step]?.occasion ?? SERVICE_STEPS[step] ?? "action")
    .filter((occasion) => occasion !== "housekeeping");
  const [first = "housekeeping"] = occasions;
  if (occasions.every((occasion) => occasion === first)) return first;
  if (occasions.includes("rest")) return "rest";
  return occasions.includes("attempt") ? "attempt" : "action";
}

export function isNews(outcome: Outcome, occasion: Occasion): boolean {
  const { manifest, player, before, after, events } = outcome;
  const changed = (aspect: (view: View, manifest: Manifest) => unknown[]) =>
    String(before ? aspect(before, manifest) : []) !== String(aspect(after, manifest));
  if (occasion === "housekeeping") return false;
  if (changed(({ injuries }) => injuries) && events.some(isAboutInjury)) return true;
  if (occasion === "injury") return false;
  if (events.some(spendsShape)) return true;
  if (events.some((event) => isTreating(event) || isPlayersCheck(event, outcome))) return true;
  if (occasion === "override") return outcome.resumed || changed(majorConditions);
  if (events.some((event) => publicRoll(event, outcome))) return true;
  // If an NPC's hidden losses to time had a card, players would know when it failed a save.
  if (occasion === "time")
    return lostHitPoints(outcome) || changed(majorConditions) || (player && changed(otherFigures));
  if (occasion === "rest" && changed(({ hp }) => [hp])) return true;
  if (player && events.some(isAboutInjury)) return true;
  if (player && events.some(({ kind }) => manifest.event_roles[kind] === "rest_obstacle"))
    return true;
  // A troll would otherwise have the same card in every round.
  if (!player && events.some(({ kind }) => kind === "regenerated")) return changed(icons);
  return attemptFailed(outcome, occasion) || changed(icons) || changed(otherFigures);
}

export const isAboutInjury = ({ facts, refused }: Event): boolean =>
  "injury_name" in facts && !refused;

export const spendsShape = ({ kind }: Event): boolean => kind === "shape_spent";

/** A healer's own part in a treatment. */
export const isTreating = ({ rule, kind }: Event): boolean =>
  rule === "table" && kind.startsWith("treat_");

/** A player character's check for a treatment. One that stands in for a hidden save is not. */
export function isPlayersCheck({ roll }: Event, { manifest, healerIsPlayer }: Outcome): boolean {
  return healerIsPlayer && roll?.by === "healer" && roll.purpose in manifest.steps;
}

/** Whether the event says only that a step is waiting for an answer. */
export function isWait({ kind }: Event): boolean {
  return kind.startsWith("awaits_") || kind.endsWith("_queued");
}

/** The event's roll, unless an NPC made it. */
export function publicRoll(
  { roll }: Event,
  { player, healerIsPlayer }: Pick<Outcome, "player" | "healerIsPlayer">,
): Roll | null {
  return player && (roll?.by !== "healer" || healerIsPlayer) ? roll : null;
}

export function lostHitPoints({ before, after }: Outcome): boolean {
  return !!before && after.hp + after.temp_hp < before.hp + before.temp_hp;
}

export function attemptFailed({ manifest, events }: Outcome, occasion: Occasion): boolean {
  // An attack on a corpse is refused too, but the corpse attempted nothing.
  const failed = ({ refused, kind }: Event) =>
    manifest.event_roles[kind] === "action_lost" || (refused && kind !== "refused_dead");
  return occasion === "attempt" && events.some(failed);
}

function majorConditions({ conditions }: View, manifest: Manifest): string[] {
  return conditions.filter((name) => manifest.conditions[name]?.weight !== "minor");
}

function icons(view: View, manifest: Manifest): string[] {
  const { wound, conditions } = lookOf(manifest, view);
  const isQuiet = !wound || manifest.display.levels?.levels[wound]?.quiet;
  return isQuiet ? conditions : [wound, ...conditions];
}

/** Harm and treatment that a token's hit point bar does not show. Empty when there is none. */
function otherFigures(view: View, { display }: Manifest): unknown[] {
  const figures = [
    Math.min(view.hp, 0),
    ...display.bars.map(({ value, max }) => Number(view[max]) - Number(view[value])),
    ...display.newsworthy.flatMap((field) => view[field]),
  ];
  return figures.some(Boolean) ? figures : [];
}
