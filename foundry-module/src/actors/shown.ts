import type {
  Deadline,
  Event,
  Manifest,
  Moment,
  Offer,
  Phrase,
  RollPrompt,
} from "../client/protocol";
import type { Creature, View } from "../client/types";
import { isRecord, readFlag } from "./flags";
import { creatureIdOf } from "./identity";
import { isPlayerStep } from "./rights";

/** What a player may see of their own character. An NPC never has it. */
export interface Shown {
  /** The creature's id. A copy of an actor, or its unlinked token, has its flags too. */
  actor: string;
  view: View;
  deadline: Deadline | null;
  prompt: RollPrompt | null;
  /** While a roll or the GM's approval is awaited: the blow, and the view as far as it has gone. */
  pending?: { view: View; events: Event[] } | null;
  /** The steps that apply now, of those that a player may send. */
  steps: string[];
  /** What it may do on its turn. This and the next three are absent until it is next painted. */
  hampered?: Phrase | null;
  ownTreatments?: Offer[];
  healerBonus?: number | null;
  lastTry?: (Omit<Moment, "rounds"> & { rounds: [combat: string, round: number][] }) | null;
  roundSeconds: number;
  survives?: number;
}

export function shownOf(actor: Actor): Shown | null {
  const shown = readFlag(actor, "shown");
  return isRecord(shown) && shown.actor === creatureIdOf(actor)
    ? (shown as unknown as Shown)
    : null;
}

export function shownFor(
  creature: Creature,
  manifest: Manifest,
  roundSeconds: number,
  survives?: number,
): Shown | null {
  const { id, view, details } = creature;
  const { player, status, prompt, last_try: lastTry } = details;
  if (!player) return null;
  return {
    actor: id,
    view,
    deadline: status.deadline,
    prompt: prompt?.kind === "roll" ? { ...prompt, events: [], view: null } : null,
    pending: pendingOf(creature, manifest),
    steps: status.steps.filter((step) => isPlayerStep(manifest, step)),
    hampered: status.hampered,
    ownTreatments: details.own_treatments,
    healerBonus: details.treats_with,
    lastTry: lastTry && { ...lastTry, rounds: Object.entries(lastTry.rounds) },
    roundSeconds,
    ...(survives !== undefined && { survives }),
  };
}

/** A step that waits for a roll has done this much already. One that waits for the GM has not. */
export function shownView({ view, details: { prompt } }: Creature): View {
  return (prompt?.kind === "roll" && prompt.view) || view;
}

/** The events of the blow that a creature's prompt is holding back, if it is for a blow. */
export function awaitedBlow({ id, details }: Creature, { event_roles }: Manifest): Event[] {
  const isBlow = ({ who, kind, roll }: Event) =>
    who === id && !roll && event_roles[kind] === "blow";
  return details.prompt?.events.filter(isBlow) ?? [];
}

/** Every browser can read this, so it holds no roll, and no outcome that the GM may yet turn down. */
function pendingOf(creature: Creature, manifest: Manifest): Shown["pending"] {
  const after = creature.details.prompt?.view;
  if (!after) return null;
  const pools = manifest.pools.filter(({ kind }) => kind === "number");
  const values = Object.fromEntries(pools.map(({ name }) => [name, after[name]]));
  return { view: { ...shownView(creature), ...values }, events: awaitedBlow(creature, manifest) };
}
