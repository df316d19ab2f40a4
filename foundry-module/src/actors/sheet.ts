/** Reads an actor through the world's game system. */
import type { Manifest, TrackStep } from "../client/protocol";
import { discard, tokensOf } from "../foundry/api";
import { chooseMirrors } from "../sheets/counts";
import { shownBy } from "../sheets/effects";
import { showsInjuries, withoutInjuries } from "../sheets/injuries";
import { type Pools, poolsAt } from "../sheets/pools";
import { chooseStatuses } from "../sheets/statuses";
import { type ActorValues, UNLESS_GIVEN } from "../sheets/values";
import { gameSystem } from "../systems";
import { damageInScore } from "./counts";
import { creatureIdOf, findActor } from "./identity";
import { isProbe } from "./probe";
import { worldState } from "./settings";

/** Statuses that leave a creature at an attacker's mercy, as Foundry and game systems name them. */
const HELPLESS = [
  "helpless",
  "unconscious",
  "sleep",
  "sleeping",
  "paralysis",
  "paralyzed",
  "petrified",
];

export function isCreature(actor: Actor): boolean {
  return !isProbe(actor) && gameSystem().isCreature(actor);
}

/** Whether Bleedout is on, and this actor is a creature that the GM has not left out. */
export function isTracked(actor: Actor): boolean {
  const { ruleset, leftOut, keptIn } = worldState();
  const id = creatureIdOf(actor);
  const base = actor.token?.baseActor;
  const followsBase = base && leftOut.includes(creatureIdOf(base)) && !keptIn.includes(id);
  const isLeftOut = leftOut.includes(id) || followsBase;
  return ruleset !== null && findActor(id) !== null && !isLeftOut && isCreature(actor);
}

/** Null when the sheet has no readable hit points. */
export function readPools(actor: Actor): Pools | null {
  return poolsAt(actor, gameSystem().poolPaths());
}

let asksForNegativeHp = false;

/** Call with each new manifest, before any actor is painted by it. */
export function useManifest(manifest: Manifest): void {
  asksForNegativeHp = manifest.display.negative_hp;
  chooseMirrors(manifest);
  chooseStatuses(manifest, gameSystem().misleadingStatuses);
}

/** What the sheet shows for a true total, since most systems cannot hold one below 0. */
export function shownHp(actor: Actor, hp: number): number {
  const system = gameSystem();
  return Math.max(hp, (asksForNegativeHp && system.lowestHpIfAsked) || system.lowestHp(actor));
}

/** The copy that these are read from has every item to prepare, and each hit reads them thrice. */
const uninjured = new WeakMap<Actor, { basis: string; values: ActorValues }>();

/** As the rules are told them, which is without lasting injuries. */
export function readValues(actor: Actor, names: string[]): ActorValues {
  const system = gameSystem();
  const injured = system.readValues(actor, names);
  if (system.savesTotals || !showsInjuries(actor)) return injured;
  const basis = JSON.stringify([injured, dataButForPools(actor)]);
  const known = uninjured.get(actor);
  if (known?.basis === basis) return known.values;
  const values = system.readValues(withoutInjuries(actor), names);
  uninjured.set(actor, { basis, values });
  return values;
}

function dataButForPools(actor: Actor): object {
  const { poolPaths, hpChanges } = gameSystem();
  const [{ hp, temp }, pools] = [poolPaths(), readPools(actor)];
  const own = { system: foundry.utils.duplicate(actor._source.system) };
  for (const path of [hp, temp, ...Object.keys((pools && hpChanges?.(pools, 0)) ?? {})])
    discard(own, path);
  return [own, ...[...actor.effects, ...actor.items].map((part) => part._source)];
}

/** The ruleset's sheet without `current_hp` or `temp_hp`, and the fields that could not be read. */
export function readSheet(
  actor: Actor,
  manifest: Pick<Manifest, "from_actor" | "scores" | "sheet" | "undamaged">,
) {
  const system = gameSystem();
  const values = readValues(actor, [
    ...Object.values(manifest.from_actor),
    "first_aid_ranks",
    "wis",
  ]);
  const sheet: TrackStep["sheet"] = { hp_follows_max: system.hpFollowsMax };
  const unread: string[] = [];
  const maxHp = readPools(actor)?.max;
  if (maxHp === undefined) unread.push("hp");
  else sheet.hp = Math.max(1, Number(values.max_hp ?? maxHp));
  for (const [field, name] of Object.entries(manifest.from_actor)) {
    const mayLack = manifest.scores.includes(field);
    const given = values[name] === undefined ? UNLESS_GIVEN[name] : values[name];
    const value = mayLack && name === "con" && system.isUnliving?.(actor) ? null : given;
    // A sheet whose level is 0 has not been filled in.
    const least = name === "level" ? 1 : manifest.sheet.find((it) => it.name === field)?.min;
    const isTooLow = typeof value === "number" && value < (least ?? value);
    if (value === undefined || isTooLow || (value === null && !mayLack)) unread.push(field);
    else if (typeof value === "number" && manifest.undamaged.includes(field))
      sheet[field] = value + damageInScore(actor, name);
    else sheet[field] = value;
  }
  // Every actor has a modifier for the skill, which would make a healer of each goblin.
  const skill = manifest.sheet.find(({ prefill, clearable }) => prefill === "bonus" && clearable);
  if (skill && isUnskilled(sheet[skill.name], values) && isFoe(actor)) sheet[skill.name] = null;
  return { sheet, unread };
}

/** Whether a healing bonus comes from no training, and from nothing else but Wisdom. */
function isUnskilled(bonus: unknown, { first_aid_ranks: ranks, wis }: ActorValues): boolean {
  const fromWisdom = Math.floor((Number(wis ?? 10) - 10) / 2);
  return ranks === 0 && typeof bonus === "number" && bonus <= fromWisdom;
}

function isFoe(actor: Actor): boolean {
  if (actor.hasPlayerOwner) return false;
  const { HOSTILE, SECRET } = CONST.TOKEN_DISPOSITIONS;
  const tokens = tokensOf(actor);
  return (tokens.length > 0 ? tokens : [actor.prototypeToken]).every(
    ({ disposition }) => disposition === HOSTILE || disposition === SECRET,
  );
}

/** Whether something other than Bleedout, such as a sleep spell, leaves it helpless. */
export function isHelpless(actor: Actor): boolean {
  return HELPLESS.some((status) => hasFromOthers(actor, status));
}

export function hasFromOthers(actor: Actor, status: string): boolean {
  const { switches } = gameSystem();
  if (switches?.holds(status)) {
    return switches.isOn(actor, status) && !switches.ours(actor).includes(status);
  }
  const isTheirs = (effect: ActiveEffect) => effect.statuses.has(status) && !shownBy(effect);
  return actor.statuses.has(status) && actor.appliedEffects.some(isTheirs);
}
