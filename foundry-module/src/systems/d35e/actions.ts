/** Reports attacks and spells, and holds each between its dialog and its dice. */
import { actorsOf, listen, numberAt, wrap } from "../../foundry/api";
import type { Capture } from "../game-system";

/** Its place among the arguments of `rollAttack`. */
const ROLL_DATA = 4;

interface UsableItem {
  actor: Actor | null;
  type: string;
  hasAttack: boolean;
  uses: object;
}

/** A use begins before its dialog. Its first attack roll, or a spell's spent slot, confirms it. */
export function watchActions(capture: Capture): void {
  const unconfirmed = new Set<string>();
  const confirm = ({ actor }: Item, targets?: Actor[]): void => {
    if (actor) capture.acted(actor, unconfirmed.delete(actor.uuid), targets);
  };
  listen("D35E.ItemUse.preUseItem", ({ actor }: Item) => {
    if (actor) unconfirmed.add(actor.uuid);
  });
  listen("D35E.ItemUse.preRollAllAttacks", (item: Item) => {
    confirm(item, actorsOf(game.user.targets));
  });
  listen("D35E.ItemCharges.preAddCharges", (item: Item, _data: object, change: object) => {
    if (String(item.type) === "spell" && (numberAt(change, "value") ?? 0) < 0) confirm(item);
  });
  holdForExertion(capture);
}

/** The class that rolls attacks is reached through an item, since the system does not expose it. */
function holdForExertion(capture: Capture): void {
  /** Each actor's latest use of an item. All the attacks of a full attack share its verdict. */
  const uses = new Map<string, { verdict?: Promise<boolean> }>();
  const mayRoll = ({ actor, type, hasAttack }: UsableItem) => {
    const use = actor && uses.get(actor.uuid);
    if (!use || !(hasAttack || type === "spell")) return true;
    use.verdict ??= capture.mayAct(actor);
    return use.verdict;
  };
  let isPatched = false;
  listen("D35E.ItemUse.preUseItem", (item: UsableItem) => {
    if (item.actor) uses.set(item.actor.uuid, {});
    if (isPatched) return;
    isPatched = true;
    wrap<{ item: UsableItem }, unknown[]>(
      Object.getPrototypeOf(item.uses),
      "rollAttack",
      async (use, original, ...args) =>
        (await mayRoll(use.item))
          ? original(...args)
          : { rolled: false, rollData: args[ROLL_DATA] },
    );
  });
}
