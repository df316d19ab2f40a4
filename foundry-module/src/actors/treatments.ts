/** What a player's healer could do for a creature. Every browser can read it, for NPCs too. */
import * as v from "valibot";
import type { Offer } from "../client/protocol";
import type { Creature } from "../client/types";
import type { UpdateData } from "../foundry/api";
import { readFlag } from "./flags";
import { creatureIdOf } from "./identity";

const Fact = v.union([v.string(), v.number(), v.boolean()]);

export type ShownOffer = v.InferOutput<typeof ShownOffer>;
const ShownOffer = v.object({
  step: v.string(),
  /** Null for long work whose length is secret. */
  rounds: v.nullable(v.number()),
  /** Null if it is secret, or if there is no check. */
  dc: v.nullable(v.number()),
  check: v.nullable(v.string()),
  is_d20: v.boolean(),
  detail: v.nullable(v.object({ key: v.string(), facts: v.record(v.string(), Fact) })),
});

export type ShownCare = v.InferOutput<typeof ShownCare>;
const ShownCare = v.object({
  healer: v.string(),
  task: v.string(),
  isWorking: v.boolean(),
  /** Null if that is secret, or if the work has no set length. */
  roundsLeft: v.nullable(v.number()),
});

/** The actor's owner can edit this, and other players draw it, so it is checked before use. */
export type Treatments = v.InferOutput<typeof Treatments>;
const Treatments = v.object({
  actor: v.string(),
  offers: v.array(ShownOffer),
  /** Only a player character's work is shown. */
  care: v.nullable(ShownCare),
});
const Stored = v.pipe(v.string(), v.parseJson(), Treatments);

export function treatmentsOf(actor: Actor): Treatments | null {
  const { success, output } = v.safeParse(Stored, readFlag(actor, "treatments"));
  return success && output.actor === creatureIdOf(actor) ? output : null;
}

/** It is stored as one text, for the same reason as a stamp. */
export function treatmentChanges(
  actor: Actor,
  creature: Creature,
  creatures: ReadonlyMap<string, Creature>,
): UpdateData {
  const healer = creatures.get(creature.details.care?.healer ?? "");
  const wanted = treatmentsFor(creature, healer?.details.player ?? false);
  const text = wanted && JSON.stringify(wanted);
  const isRight = wanted ? readFlag(actor, "treatments") === text : !treatmentsOf(actor);
  return isRight ? {} : { "flags.bleedout.treatments": text };
}

export function treatmentsFor({ id, details }: Creature, showsCare: boolean): Treatments | null {
  const { player, treatments, care } = details;
  // One row for each of an NPC's wounds would tell how many it has.
  const listed = treatments.filter(
    ({ step }, place) => player || treatments.findIndex((it) => it.step === step) === place,
  );
  const offers = listed.map((offer) => shownOffer(offer, player || offer.public));
  if (!care || !showsCare) return offers.length > 0 ? { actor: id, offers, care: null } : null;
  const { healer, task, state, rounds_left: left } = care;
  const isKnown = left === 0 || offers.some(({ step, rounds }) => step === task && rounds !== null);
  const roundsLeft = isKnown ? left : null;
  return { actor: id, offers, care: { healer, task, isWorking: state === "working", roundsLeft } };
}

function shownOffer({ public: _public, ...offer }: Offer, isKnown: boolean): ShownOffer {
  if (isKnown) return offer;
  return { ...offer, dc: null, detail: null, rounds: offer.rounds > 1 ? null : offer.rounds };
}
