/** What the service is waiting for the GM to decide, for the panel and the indicator to list. */
import type { AnswerStep, WorldInfo } from "../client/protocol";
import type { Creature, Step } from "../client/types";
import { say, sayDuration, sayNames } from "../words";

type PromptKind = "death" | "change" | "roll";

export interface Wait {
  kind: PromptKind | "held" | "downtime";
  /** Stays the same for as long as the question does. */
  key: string;
  title: string;
  /** What the GM should know before choosing. */
  note?: string;
  creatures: Creature[];
  /** The likeliest first. */
  choices: { label: string; steps: Step[] }[];
  /** The panel's tab for dealing with it. The button's label is `wait.go_to.<tab>`. */
  tab?: "triage" | "downtime";
}

const APPROVALS = { approve: { approve: true }, decline: { approve: false } };
const ROLLS = { now: {}, rest: { roll_the_rest: true } };

export const namesOf = (creatures: Creature[]): string =>
  sayNames(creatures.map(({ details }) => details.name));

export const playersRoll = ({ settings, players_can_roll }: WorldInfo): boolean =>
  players_can_roll && settings.rolls === "players";

export function answerStep({ id, details }: Creature, reply: Partial<AnswerStep>): AnswerStep {
  return { do: "answer", who: id, prompt: details.prompt?.id ?? "", ...reply };
}

/** One wait for several creatures whose prompts are all of this kind. */
export function promptWait(kind: PromptKind, creatures: Creature[]): Wait {
  return {
    kind,
    key: creatures.map(({ id, details }) => `${id} ${details.prompt?.id}`).join(),
    title: say(`wait.${kind}.title`, { names: namesOf(creatures), count: creatures.length }),
    creatures,
    choices: Object.entries(kind === "roll" ? ROLLS : APPROVALS).map(([name, reply]) => ({
      label: say(`wait.${kind}.${name}`),
      steps: creatures.map((creature) => answerStep(creature, reply)),
    })),
  };
}

/** Each death by itself, then all changes together, then all rolls together. */
export function promptWaits(creatures: Creature[]): Wait[] {
  return (["death", "change", "roll"] as const).flatMap((kind) => {
    const waiting = creatures.filter(({ details }) => details.prompt?.kind === kind);
    if (kind === "death") return waiting.map((creature) => promptWait(kind, [creature]));
    return waiting.length ? promptWait(kind, waiting) : [];
  });
}

/** World time that is held back from those it could hurt, or else an offer of downtime. */
export function timeWait(world: WorldInfo, everyone: Map<string, Creature>): Wait | null {
  const { held, downtime_offer } = world;
  if (!held && !downtime_offer) return null;
  const kind = held ? "held" : "downtime";
  const creatures = held?.who.flatMap((id) => everyone.get(id) ?? []) ?? [];
  const span = sayDuration(held?.seconds ?? downtime_offer);
  const rollsForPlayers = playersRoll(world) && creatures.some(({ details }) => details.player);
  const choices: ("run" | "skip")[] = held ? ["run", "skip"] : ["skip"];
  return {
    kind,
    key: kind,
    title: say(`wait.${kind}.title`, { span, names: namesOf(creatures) }),
    note: rollsForPlayers ? say("wait.held.rolls_for_players") : undefined,
    creatures,
    choices: choices.map((choice) => ({
      label: say(`wait.${kind}.${choice}`),
      steps: [{ do: "held_time", choice }],
    })),
    tab: held ? "triage" : "downtime",
  };
}
