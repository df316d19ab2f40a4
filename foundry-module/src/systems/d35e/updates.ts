/**
 * D35E rewrites an update, kills at −10 and revives the dead inside `Actor#update`, before any hook
 * of Foundry's. So we patch that method, where an update still says what was meant.
 */

import {
  actorPrototype,
  discard,
  isOurs,
  listen,
  numberAt,
  read,
  replacesWhole,
  type UpdateData,
  wrap,
} from "../../foundry/api";
import { mirroredDamagePaths } from "../../sheets/ability-damage";
import type { Cause } from "../../sheets/happenings";
import { D20_POOLS } from "../../sheets/pools";
import type { Capture } from "../game-system";
import { CONDITIONS, drawingIcons, markClicks, switches } from "./switches";

type Update = (changes?: object, options?: object) => Promise<unknown>;

const UNASKED = "bleedoutUnasked";
const BELOW_ZERO = "bleedoutBelowZero";
const GUARDED = [D20_POOLS.hp, D20_POOLS.temp, "flags.bleedout"];

/** The sheet's field and the token bar both send a change as text with a sign. */
function signedChange(actor: Actor, changes: object, capture: Capture): number | undefined {
  const text = read(changes, D20_POOLS.hp);
  if (typeof text !== "string") return undefined;
  const bar = capture.expected(actor);
  if (bar) return bar.loss === undefined ? undefined : -bar.loss;
  // Over a total below 0, the system takes another such as the new total, and so do we.
  const signs = (numberAt(actor, D20_POOLS.hp) ?? 0) < 0 ? /^\+/ : /^[+-]/;
  return signs.test(text) ? numberAt(changes, D20_POOLS.hp) : undefined;
}

function observeNumbers(actor: Actor, changes: object, capture: Capture): void {
  const before = capture.pools(actor);
  const sent = (path: string) => read(changes, path) !== undefined;
  if (!before || ![D20_POOLS.hp, D20_POOLS.temp, ...mirroredDamagePaths()].some(sent)) return;
  const change = signedChange(actor, changes, capture);
  let cause: Cause | undefined;
  if (change !== undefined) {
    setHp(changes, Math.min(before.hp + change, Math.max(before.max, before.hp)));
    cause = { how: "dealt", loss: -change };
  }
  capture.observe(actor, changes, cause);
}

function setHp(changes: object, hp: number): void {
  foundry.utils.setProperty(changes, D20_POOLS.hp, hp);
}

/** Below 0 the system would make the actor dying, unconscious or dead by its own rules. */
function hideNegativeHp(
  actor: Actor,
  changes: object,
  options: UpdateData,
  capture: Capture,
): void {
  const hp = numberAt(changes, D20_POOLS.hp) ?? 0;
  if (hp >= 0 || !capture.pools(actor)) return;
  setHp(changes, 0);
  options[BELOW_ZERO] = capture.shownHp(actor, hp);
}

/** Runs once the system has seen the update. It may have moved that 0, with a new maximum. */
function restoreNegativeHp(_actor: Actor, changes: object, options: object): void {
  const hidden = numberAt(options, BELOW_ZERO);
  if (hidden) setHp(changes, (numberAt(changes, D20_POOLS.hp) ?? 0) + hidden);
  discard(options, BELOW_ZERO);
}

/**
 * The system pads every update with a copy of the whole actor, made some time before it is sent.
 * That copy would undo a hit which landed meanwhile, so what nobody asked to change is dropped.
 */
function dropStaleCopies(actor: Actor, changes: object, options: object): void {
  const unasked = read<string[]>(options, UNASKED) ?? [];
  const isResized = numberAt(changes, D20_POOLS.max) !== numberAt(actor, D20_POOLS.max);
  for (const path of unasked) if (path !== D20_POOLS.hp || !isResized) discard(changes, path);
  discard(options, UNASKED);
}

/**
 * After an update the system takes spent icons off, on that client. When two clients do so at once,
 * the slower one fails, though its update has been saved and the icon is gone.
 */
function forgiveGoneIcon(actor: Actor, error: unknown): Actor {
  if (!/\bActiveEffect\b.* does not exist/.test(String(error))) throw error;
  return actor;
}

export function watchUpdates(capture: Capture): void {
  /** As we take Dead off, the system sends an update of its own that does the same. */
  const reviving = new Set<string>();

  const update = async (actor: Actor, original: Update, data: object = {}, given: object = {}) => {
    const isTracked = isOurs(given) || capture.isTracked(actor);
    if (!isTracked || replacesWhole(given)) return original(data, given);
    const changes = foundry.utils.expandObject(data);
    const options: UpdateData = { ...given };
    const revives = read(changes, `${CONDITIONS}.dead`) === false;
    // Any update that does not repeat it takes Dead off.
    if (switches.isOn(actor, "dead") && !revives) {
      foundry.utils.setProperty(changes, `${CONDITIONS}.dead`, true);
    }
    if (!isOurs(options)) {
      if (revives && reviving.has(actor.uuid)) return actor;
      observeNumbers(actor, changes, capture);
      markClicks(actor, changes, options, capture);
    }
    hideNegativeHp(actor, changes, options, capture);
    options[UNASKED] = [...GUARDED, ...mirroredDamagePaths()].filter(
      (path) => read(changes, path) === undefined,
    );
    const write = () => original(changes, options);
    const send = () => drawingIcons(actor, write).catch((error) => forgiveGoneIcon(actor, error));
    if (!revives || !isOurs(options)) return send();
    reviving.add(actor.uuid);
    return send().finally(() => reviving.delete(actor.uuid));
  };
  wrap<Actor, Parameters<Update>>(actorPrototype(), "update", update);
  listen("preUpdateActor", dropStaleCopies);
  listen("preUpdateActor", restoreNegativeHp);
}
