/** A lasting injury as an actor carries it: an effect or an item, which every browser can read. */
import * as v from "valibot";
import type { Injury } from "../client/protocol";
import { read, type UpdateData } from "../foundry/api";
import { inert } from "../foundry/inert";
import { INJURED_ABILITIES, sayDaysLeft, sayEffectsAndCure } from "../widgets/injuries";

import { isMirrored } from "./counts";
import { conditionOf, isRulesetCondition, LEVEL_ID, statusNamed } from "./statuses";

/** What `shownBy` says of an injury's effect. No condition has such a name. */
export const INJURY = "lasting injury";
const ICON = "icons/svg/bones.svg";
/** It is one text, since Foundry would merge an object with the one before it. */
const FLAG = "flags.bleedout.injury";

/** An NPC's has no `days`, `cured_by` or `text`, and says so by `secret`. */
export type ShownInjury = v.InferOutput<typeof ShownInjury>;
const ShownInjury = v.object({
  name: v.string(),
  text: v.string(),
  days: v.nullable(v.number()),
  cured_by: v.nullable(v.number()),
  effects: v.object({
    ...v.entriesFromList([...INJURED_ABILITIES, "speed"], v.number()),
    conditions: v.array(v.string()),
  }),
  secret: v.boolean(),
});
const Stored = v.pipe(v.string(), v.parseJson(), ShownInjury);

/** What players may know of it. */
export function shownInjury(
  { name, text, days, cured_by, effects }: Injury,
  isPlayers: boolean,
): ShownInjury {
  const secrets = isPlayers ? { text, days, cured_by } : { text: "", days: null, cured_by: null };
  return { name, ...secrets, effects, secret: !isPlayers };
}

export function isInjury(part: object): boolean {
  return read(part, FLAG) !== undefined;
}

/** Undefined for any other effect or item, and for one whose flag its owner has spoilt. */
export function injuryIn(part: object): ShownInjury | undefined {
  const { success, output } = v.safeParse(Stored, read(part, FLAG));
  return success ? output : undefined;
}

/** As it was last painted, in no particular order. */
export function injuriesOn(actor: Actor): ShownInjury[] {
  const parts = [...actor.effects.filter(({ disabled }) => !disabled), ...actor.items];
  const found = parts.filter(isInjury).flatMap((part) => injuryIn(part) ?? []);
  return [...new Map(found.map((injury) => [injury.name, injury])).values()];
}

/** Those that the game system has, but for any whose levels the ruleset counts: they would feed back. */
export function conditionsFrom(injuries: ShownInjury[]): string[] {
  const statuses = injuries.flatMap(({ effects }) =>
    effects.conditions.flatMap((name) => statusNamed(name) ?? []),
  );
  return statuses.filter((status) => !isMirrored(status)).map(conditionOf);
}

/** The fields that an injury's effect and its item have in common. */
export function injuryData(injury: ShownInjury, changes: unknown): UpdateData {
  return {
    name: inert(injury.name),
    img: ICON,
    flags: { bleedout: { shows: INJURY, injury: JSON.stringify(injury), changes } },
  };
}

/** As HTML. */
export function describeInjury(injury: ShownInjury): string {
  const { text, secret } = injury;
  const facts = [...(secret ? [] : [sayDaysLeft(injury)]), ...sayEffectsAndCure(injury)];
  return [...text.split("\n"), facts.join(" · ")]
    .filter((line) => line.trim())
    .map((line) => `<p>${foundry.utils.escapeHTML(inert(line))}</p>`)
    .join("");
}

function isFromInjury(part: object): boolean {
  const shown = read<string>(part, "flags.bleedout.shows");
  return shown !== undefined && !isRulesetCondition(shown) && read(part, "_id") !== LEVEL_ID;
}

export function showsInjuries(actor: Actor): boolean {
  return actor.effects.some(isFromInjury) || actor.items.some(isFromInjury);
}

/**
 * A copy of the actor as its system would work it out with no injury. Subtracting would not do:
 * a score reaches skills and saves through each system's rules, and through users' own formulas.
 */
export function withoutInjuries(actor: Actor): Actor {
  if (!showsInjuries(actor)) return actor;
  const data = actor.toObject();
  data.effects = data.effects.filter((effect) => !isFromInjury(effect));
  data.items = data.items.filter((item) => !isFromInjury(item));
  return new Actor.implementation(data as Actor.CreateData, { parent: actor.token });
}
