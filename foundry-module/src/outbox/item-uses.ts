/**
 * An item's use on creatures that its user may not own. The request is saved on the user's own
 * actor and names only a chat card and the targets. What it does is read here, from the item.
 */
import * as v from "valibot";
import { creatureIdOf, findActor } from "../actors/identity";
import { isTracked } from "../actors/sheet";
import type { Manifest, ReportStep } from "../client/protocol";
import { effectOf, type Items, type ItemUse } from "../sheets/items";
import { gameSystem } from "../systems";
import { say } from "../words";
import { combatantsAt, readClock } from "./clock-reading";

const MOST_TARGETS = 30;

export const USE_ITEM = "use_item";

export type UseRequest = v.InferOutput<typeof UseRequest>;
const UseRequest = v.object({
  do: v.literal(USE_ITEM),
  message: v.string(),
  targets: v.array(v.string()),
  ritual: v.boolean(),
});

/** The report that a request comes to. Throws an error that says why, if it comes to none. */
export function reportOfUse(
  given: unknown,
  caster: string,
  byGm: boolean,
  manifest: Manifest,
): ReportStep & { who: string[] } {
  if (!v.is(UseRequest, given)) throw new Error(say("table.malformed"));
  const { items } = gameSystem();
  const message = game.messages.get(given.message);
  const use = message && items?.useOn(message);
  const effect = items && use && effectOf(items, use.item, use.upcast);
  if (!message || !items || !use || !effect || effect.kind === "raise")
    throw new Error(say("item.no_effect"));
  if (!use.item.actor || creatureIdOf(use.item.actor) !== caster)
    throw new Error(say("item.not_theirs"));

  const targets = [...new Set(given.targets)]
    .flatMap((id) => findActor(id) ?? [])
    .filter(isTracked);
  if (targets.length === 0) throw new Error(say("item.no_target"));
  if (targets.length > MOST_TARGETS) throw new Error(say("item.too_many", { count: MOST_TARGETS }));
  if (!byGm) requireFair(items, use, targets, message.author);
  const who = targets.map(creatureIdOf);
  const casting = { casting: given.message, once: true };
  if (effect.kind !== "cure")
    return { do: "report", who, happening: { kind: "stabilising_item", ...casting } };

  if (given.ritual && !mayBeRitual(manifest, use)) throw new Error(say("item.no_ritual"));
  if (given.ritual && !byGm && combatantsAt(readClock()).some((id) => who.includes(id)))
    throw new Error(say("item.ritual_in_combat"));
  const amount = Math.max(0, Math.floor(use.healing ?? 0));
  const { spell, level } = effect.cure;
  const cure = { spell, level, ritual: given.ritual };
  return { do: "report", who, happening: { kind: "healed", amount, cure, ...casting } };
}

/** A potion or a wand works in its own time. */
export function mayBeRitual(manifest: Manifest, { item }: ItemUse): boolean {
  return manifest.magic.ritual !== null && String(item.type) === "spell";
}

/** A player may heal their own creatures as they like, and others only as the item allows. */
function requireFair(items: Items, use: ItemUse, targets: Actor[], author: User | null): void {
  const isOwn = (actor: Actor) =>
    !!author && !author.isGM && actor.testUserPermission(author, "OWNER");
  const others = targets.filter((actor) => !isOwn(actor));
  if (others.length === 0) return;
  const targeted = use.targets.map(creatureIdOf);
  if (!others.every((actor) => targeted.includes(creatureIdOf(actor))))
    throw new Error(say("item.not_targeted"));
  const limits = items.limitsOf(use);
  if (targeted.length > limits.targets)
    throw new Error(say("item.too_many", { count: limits.targets }));
  if (use.upcast > limits.upcast || (use.healing ?? 0) > limits.healing)
    throw new Error(say("item.too_strong"));
}
