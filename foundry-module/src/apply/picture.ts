/** Writes hit points, effects and items to one actor, touching only what Bleedout made. */
import { countChanges, readCounts } from "../actors/counts";
import { writeFlags, writeOptions } from "../actors/flags";
import { hasFromOthers, readPools, shownHp } from "../actors/sheet";
import type { TokenIcon } from "../client/protocol";
import { deletion, read, type UpdateData, update } from "../foundry/api";
import type { Counts } from "../sheets/counts";
import { described } from "../sheets/descriptions";
import { conditionEffect, isSameLevel, levelEffect, refreshing, shownBy } from "../sheets/effects";
import { conditionsFrom, isInjury, type ShownInjury } from "../sheets/injuries";
import { type Amount, BUFF_ID, buffItem, MODIFIER_ICON, modifierChanges } from "../sheets/modifier";
import type { Pools } from "../sheets/pools";
import { LEVEL_ID, statusOf } from "../sheets/statuses";
import { gameSystem } from "../systems";
import { injuryEffects, injuryItems, type Writes } from "./injuries";
import { refusals } from "./refusals";

const ACTIONS = ["create", "delete", "update"] as const;
type Action = (typeof ACTIONS)[number];

/** How an actor should look. It holds nothing that is secret from players. */
export interface Picture {
  /** Absent while the actor's hit points must be left alone. */
  pools?: Pick<Pools, "hp" | "temp">;
  counts?: Counts;
  conditions: string[];
  level?: TokenIcon | null;
  modifier?: { abilities: string[]; amount: number } | null;
  injuries?: ShownInjury[];
  /** Our flags, which go in the same write as the hit points. */
  flags?: UpdateData;
}

/**
 * Makes at most one write for each kind of document, and none if the actor matches already.
 * Resolves to the conditions that did not stick, which are not tried again until they have ended.
 */
export async function showPicture(actor: Actor, picture: Picture): Promise<string[]> {
  const system = gameSystem();
  refusals.beginPainting(actor);
  const conditions = [
    ...new Set([...picture.conditions, ...conditionsFrom(picture.injuries ?? [])]),
  ];
  const wanted = toShow(conditions).filter(
    (condition) =>
      !refusals.has(actor, condition) && !system.isImmune?.(actor, statusOf(condition)),
  );
  const asEffects = wanted.filter((condition) => !isSwitch(condition));
  const effects = writeEffects(actor, asEffects, picture);
  const items = writeItems(actor, picture);
  const sheet = writeActor(actor, wanted.filter(isSwitch), picture, effects, items);
  await finish([effects, items, sheet]);
  return refusals.endPainting(actor, missingFrom(actor, conditions));
}

export function missingFrom(actor: Actor, conditions: string[]): string[] {
  const { switches } = gameSystem();
  const shows = (status: string) =>
    switches?.holds(status) ? switches.isOn(actor, status) : actor.statuses.has(status);
  return toShow(conditions).filter((condition) => !shows(statusOf(condition)));
}

function toShow(conditions: string[]): string[] {
  return gameSystem().conditionsToShow?.(conditions) ?? conditions;
}

/** Removes every effect, item and flag that Bleedout made. */
export async function wipe(actor: Actor): Promise<void> {
  await showPicture(actor, { conditions: [] });
  if (read(actor, "flags.bleedout")) await writeFlags(actor, deletion("flags", "bleedout"));
}

/** Like `wipe`, but the dead keep Dead, as if the GM had set it. */
export async function release(actor: Actor): Promise<void> {
  const { switches } = gameSystem();
  const dead = statusOf("dead");
  if (switches?.ours(actor).includes(dead)) await writeFlags(actor, switches.disown(actor, dead));
  const updates = actor.effects
    .filter((effect) => shownBy(effect) === "dead")
    .map(({ id, description }) => ({
      _id: id,
      description: described("", description),
      ...deletion("flags", "bleedout"),
    }));
  await writeAll(actor, "ActiveEffect", "update", updates);
  await wipe(actor);
}

/** Writes an actor's effects or items. An empty list makes no write. */
async function writeAll(
  actor: Actor,
  type: "ActiveEffect" | "Item",
  action: Action,
  list: unknown[],
) {
  if (list.length === 0) return;
  const options = { ...writeOptions("embedded"), ...(action === "create" && { keepId: true }) };
  await Reflect.apply(actor[`${action}EmbeddedDocuments`], actor, [type, list, options]);
}

function writeEach(actor: Actor, type: "ActiveEffect" | "Item", parts: Partial<Writes>[]) {
  const listed = (action: Action) => parts.flatMap((part): unknown[] => part[action] ?? []);
  return finish(ACTIONS.map((action) => writeAll(actor, type, action, listed(action))));
}

function isSwitch(condition: string): boolean {
  return gameSystem().switches?.holds(statusOf(condition)) ?? false;
}

/** Like `Promise.all`, but no write is still under way when it fails. */
async function finish(writes: (Promise<unknown> | undefined)[]): Promise<void> {
  await Promise.allSettled(writes);
  await Promise.all(writes);
}

/** Waits for the effects: Foundry's server takes one write at a time, and icons should show first. */
async function writeActor(
  actor: Actor,
  switched: string[],
  { pools, counts, flags = {} }: Picture,
  effects: Promise<unknown>,
  items?: Promise<unknown>,
): Promise<void> {
  const system = gameSystem();
  const numbers = () => JSON.stringify([readPools(actor), readCounts(actor)]);
  const before = numbers();
  await Promise.allSettled([effects, items]);

  // A hit that landed during that wait is newer than the picture.
  const isCurrent = numbers() === before;
  const changes = {
    ...(isCurrent && { ...poolChanges(actor, pools), ...countChanges(actor, counts) }),
    ...system.switches?.changes(actor, switched.map(statusOf)),
  };
  await updateActor(actor, changes, flags, system.savesTotals && items !== undefined);
}

/** An update of flags alone spares the system the work of recomputing the actor. */
export async function updateActor(
  actor: Actor,
  changes: UpdateData,
  flags: UpdateData,
  recompute = false,
) {
  if (recompute || Object.keys(changes).length > 0) {
    await update(actor, { ...flags, ...changes }, writeOptions("actor"));
  } else if (Object.keys(flags).length > 0) await writeFlags(actor, flags);
}

/** The update that sets these pools, without those that are right already. */
export function poolChanges(actor: Actor, pools: Picture["pools"]): UpdateData {
  const system = gameSystem();
  const paths = system.poolPaths();
  const now = readPools(actor);
  if (!now || !pools) return {};
  const [hp, temp] = [shownHp(actor, pools.hp), pools.temp];
  const changes = now.hp === hp ? {} : (system.hpChanges?.(now, hp) ?? { [paths.hp]: hp });
  if (now.temp !== temp && read(actor, paths.temp) !== undefined) changes[paths.temp] = temp;
  return changes;
}

function levelEffectFor(actor: Actor, { level = null, modifier, conditions }: Picture) {
  const system = gameSystem();
  const { abilities = [], amount = 0 } = modifier ?? {};
  const paths = system.buff ? [] : abilities.map(system.modifiedPath);
  const changes = modifierChanges(actor, paths, amount);
  const isNeeded = level || (changes.length > 0 && !conditions.includes("dead"));
  return isNeeded && !refusals.has(actor, LEVEL_ID) ? levelEffect(level, amount, changes) : null;
}

async function writeEffects(actor: Actor, conditions: string[], picture: Picture): Promise<void> {
  const level = levelEffectFor(actor, picture);
  const wanted = level ? [...conditions, LEVEL_ID] : conditions;
  const kept = new Map<string, ActiveEffect>();
  const unwanted: string[] = [];
  const changed: UpdateData[] = [];
  for (const effect of actor.effects) {
    const shown = shownBy(effect);
    if (!shown || !effect.id || isInjury(effect)) continue;
    // Another ruleset may have shown the same condition by another status.
    const isRight = shown === LEVEL_ID || effect.statuses.has(statusOf(shown));
    if (isRight && wanted.includes(shown) && !kept.has(shown)) kept.set(shown, effect);
    else if (!gameSystem().mustKeep?.(actor, effect)) unwanted.push(effect.id);
    else if (!effect.disabled) changed.push({ _id: effect.id, disabled: true });
  }

  for (const condition of conditions) {
    const effect = kept.get(condition);
    const changes = effect ? refreshing(effect, condition) : {};
    if (Object.keys(changes).length > 0) changed.push({ _id: effect?.id, ...changes });
  }
  const takenIds = new Set([LEVEL_ID, ...actor.effects.keys()]);
  const added = await Promise.all(
    conditions
      .filter((condition) => !kept.has(condition) && !hasFromOthers(actor, statusOf(condition)))
      .map((condition) => conditionEffect(condition, takenIds)),
  );
  const oldLevel = actor.effects.get(LEVEL_ID);
  if (level && !oldLevel) added.unshift(level);
  else if (level && oldLevel && !isSameLevel(oldLevel, level)) changed.push(level);

  await writeEach(actor, "ActiveEffect", [
    { create: added, delete: unwanted, update: changed },
    injuryEffects(actor, picture.injuries ?? [], level?.flags.bleedout.changes ?? []),
  ]);
}

function modifierBuff(actor: Actor, { modifier, level }: Picture): Partial<Writes> {
  const system = gameSystem();
  if (!system.buff) return {};
  const old = actor.items.get(BUFF_ID);
  if (!modifier?.amount) return old ? { delete: [BUFF_ID] } : {};
  const { abilities, amount } = modifier;
  const amounts = abilities.map((ability): Amount => [ability, amount]);
  const buff = buffItem(amount, level?.icon ?? MODIFIER_ICON, system.buff(actor, amounts));
  if (!old) return { create: [buff] };
  const isRight = read(old, "system.active") && read(old, "flags.bleedout.penalty") === amount;
  return isRight ? {} : { update: [buff] };
}

/** Undefined when there is nothing to write. */
function writeItems(actor: Actor, picture: Picture): Promise<void> | undefined {
  const parts = [modifierBuff(actor, picture), injuryItems(actor, picture.injuries ?? [])];
  return parts.some((part) => Object.values(part).flat().length > 0)
    ? writeEach(actor, "Item", parts)
    : undefined;
}
