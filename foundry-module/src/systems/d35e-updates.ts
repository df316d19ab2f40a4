/**
 * D35E rewrites an update, kills at −10 and revives the dead inside `Actor#update`, before any hook
 * of Foundry's. So we stand in front of that method, where an update still says what was meant.
 */
import type { Capture } from "./capture";
import { CONDITIONS, switches } from "./d35e-switches";
import { actorPrototype, isOurs, numberAt, read, wrap } from "./foundry";
import type { Cause } from "./happenings";
import { D20_POOLS } from "./pools";
import { judge } from "./removals";

/** The sheet's field and the token bar both send a change as text with a sign. */
function signedChange(actor: Actor, changes: object, capture: Capture): number | undefined {
  const text = read(changes, D20_POOLS.hp);
  if (typeof text !== "string") return undefined;
  const bar = capture.expected(actor);
  if (bar) return bar.loss === undefined ? undefined : -bar.loss;
  const isResubmitted = text === String(read(actor, D20_POOLS.hp));
  return /^[+-]/.test(text) && !isResubmitted ? numberAt(changes, D20_POOLS.hp) : undefined;
}

function observeHitPoints(actor: Actor, changes: object, capture: Capture): void {
  const before = capture.pools(actor);
  const sent = (path: string) => read(changes, path) !== undefined;
  if (!before || !(sent(D20_POOLS.hp) || sent(D20_POOLS.temp))) return;
  const setHp = (hp: number) => foundry.utils.setProperty(changes, D20_POOLS.hp, hp);

  const change = signedChange(actor, changes, capture);
  let cause: Cause | undefined;
  if (change !== undefined) {
    setHp(Math.min(before.hp + change, Math.max(before.max, before.hp)));
    cause = { how: "dealt", loss: -change };
  }
  capture.observe(actor, changes, cause);
  // Below 0 the system would make the actor dying, unconscious or dead by its own rules.
  if ((numberAt(changes, D20_POOLS.hp) ?? 0) < 0) setHp(0);
}

export function watchUpdates(capture: Capture): void {
  /** As we take Dead off, the system sends an update of its own that does the same. */
  const reviving = new Set<string>();

  wrap<Actor, [object?, object?]>(
    actorPrototype(),
    "update",
    async (actor, original, data = {}, given = {}) => {
      if (!isOurs(given) && !capture.minds(actor)) return original(data, given);
      const changes = foundry.utils.expandObject(data);
      const switchesOff = (status: string) => read(changes, `${CONDITIONS}.${status}`) === false;
      // Any update that does not repeat it takes Dead off.
      if (switches.isOn(actor, "dead") && !switchesOff("dead")) {
        foundry.utils.setProperty(changes, `${CONDITIONS}.dead`, true);
      }
      if (!isOurs(given)) {
        if (reviving.has(actor.uuid) && switchesOff("dead")) return actor;
        const options = { ...given };
        observeHitPoints(actor, changes, capture);
        judge(options, !switches.ours(actor).some(switchesOff));
        return original(changes, options);
      }
      if (!switchesOff("dead")) return original(changes, given);
      reviving.add(actor.uuid);
      return original(changes, given).finally(() => reviving.delete(actor.uuid));
    },
  );
}
