/**
 * Reports attacks and spells, and holds each between its dialog and its dice. That takes patches,
 * since the system's hooks cannot wait.
 */
import { actorsOf, listen, wrap } from "../../foundry/api";
import type { Capture } from "../game-system";

interface Activity {
  actor: Actor | null;
  item: { type: string };
}

interface RollConfig {
  hookNames?: string[];
  subject?: Activity;
}

/** A spell is cast once however many rolls follow; a weapon can be put down until it is rolled. */
export function watchActions(capture: Capture): void {
  listen("dnd5e.postUseActivity", ({ actor, item }: Activity) => {
    capture.acted(actor, item.type === "spell");
  });
  listen("dnd5e.rollAttack", (_rolls: unknown, { subject }: { subject: Activity | null }) => {
    capture.acted(subject?.actor, subject?.item.type !== "spell", actorsOf(game.user.targets));
  });
  holdAttacks(capture);
  holdSpells(capture);
}

/** With no rolls configured, the system takes the attack to be cancelled. */
function holdAttacks(capture: Capture): void {
  const d20Roll = Reflect.get(CONFIG.Dice, "D20Roll");
  wrap<unknown, [RollConfig?]>(d20Roll, "buildConfigure", async (_class, original, ...args) => {
    const rolls = (await original(...args)) as unknown[];
    const { hookNames, subject } = args[0] ?? {};
    const isAttack = rolls.length > 0 && hookNames?.includes("attack");
    if (!isAttack || subject?.item?.type === "spell") return rolls;
    return (await capture.mayAct(subject?.actor)) ? rolls : [];
  });
}

/** Each kind of activity has a class, which a module may replace, so each is patched when used. */
function holdSpells(capture: Capture): void {
  const patched = new WeakSet<object>();
  // A button on the spell's card calls `consume` too, and that is no casting.
  const castings = new WeakSet<object>();
  listen("dnd5e.preUseActivity", (activity: Activity, usage: object) => {
    if (activity.item.type !== "spell") return;
    castings.add(usage);
    const prototype = Object.getPrototypeOf(activity);
    if (patched.has(prototype)) return;
    patched.add(prototype);
    wrap<Activity, [object]>(prototype, "consume", async ({ actor }, original, ...args) =>
      castings.delete(args[0]) && !(await capture.mayAct(actor)) ? false : original(...args),
    );
  });
}
