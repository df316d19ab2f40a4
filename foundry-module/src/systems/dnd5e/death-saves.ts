/** The sheet's death saves: they count where the ruleset has such saves, and otherwise do nothing. */

import {
  actorPrototype,
  isOurs,
  listen,
  numberAt,
  read,
  systemMajorVersion,
  wholeNumber,
  wrap,
} from "../../foundry/api";
import { isMirrored } from "../../sheets/counts";
import { D20_POOLS } from "../../sheets/pools";
import { say } from "../../words";
import type { Capture } from "../game-system";

const DEATH = "system.attributes.death";
export const BOXES: Record<string, string> = {
  death_successes: `${DEATH}.success`,
  death_failures: `${DEATH}.failure`,
};

declare const dnd5e: { utils: { simplifyBonus(formula: string, data: object): number } };

interface Outcome {
  subject: Actor;
  updates: object;
  chatString?: string;
  outcome?: string | null;
}

/** Whether the ruleset has taken over the system's own dying, with its boxes. */
export function playsDeathSaves(): boolean {
  return Object.keys(BOXES).some(isMirrored);
}

/** As in the sheet's other saves, a bonus with a die in it is left out. So is exhaustion. */
export function deathSaveBonus(actor: Actor): number {
  const paths =
    systemMajorVersion() < 6
      ? [`${DEATH}.bonuses.save`, "system.bonuses.abilities.save"]
      : [`${DEATH}.roll.bonus`, "system.rolls.ability.save.bonus"];
  const bonuses = paths.map((path) => {
    const formula = read<string>(actor, path) || "0";
    return wholeNumber(formula) ?? dnd5e.utils.simplifyBonus(formula, actor.getRollData());
  });
  if (read(actor, "flags.dnd5e.diamondSoul"))
    bonuses.push(numberAt(actor, "system.attributes.prof") ?? 0);
  return Math.floor(bonuses.reduce((sum, bonus) => sum + bonus));
}

/** The system empties both rows of boxes in any update that raises hit points from 0. */
export function emptiesBoxes(actor: Actor, changes: object): boolean {
  return numberAt(actor, D20_POOLS.hp) === 0 && (numberAt(changes, D20_POOLS.hp) ?? 0) > 0;
}

/** The system gives a new shape the beast's empty boxes, though it is the same creature. */
export function carryBoxes(host: Actor, shape: object): void {
  for (const path of playsDeathSaves() ? Object.values(BOXES) : [])
    foundry.utils.setProperty(shape, path, numberAt(host._source, path) ?? 0);
}

export function watchDeathSaves(capture: Capture): void {
  listen("dnd5e.preRollDeathSave", (config: { subject: Actor; target: number }) => {
    if (capture.overrules(config.subject))
      config.target = capture.systemRules().save_dc ?? config.target;
  });
  listen("dnd5e.rollDeathSave", (rolls: Roll[], details: Outcome) => {
    if (!capture.overrules(details.subject)) return true;
    if (capture.systemRules().save_dc === null) {
      ui.notifications?.info(say("system.death_save"));
      return false;
    }
    const [face = 0, total = 0] = [rolls[0]?.dice[0]?.total, rolls[0]?.total];
    // The system still ticks its boxes, so that play goes on with no GM online.
    capture.explain(details.updates, {
      how: "save",
      roll: { face, bonus: Math.floor(total) - face },
    });
    // Its verdict may not be the ruleset's, which has a card of its own.
    Object.assign(details, { chatString: undefined, outcome: null });
    return true;
  });
  keepPaintedBoxes();
  if (systemMajorVersion() >= 6) omitDownedStates(capture);
}

/** A house rule may keep failures after the creature is up. */
function keepPaintedBoxes(): void {
  wrap<Actor, [object, object]>(
    actorPrototype(),
    "_preUpdate",
    async (_actor, original, ...args) => {
      const [changes, options] = args;
      if (!isOurs(options) || !playsDeathSaves()) return original(...args);
      const painted = { ...read<object>(changes, DEATH) };
      const allowed = await original(...args);
      if (read(changes, DEATH)) foundry.utils.setProperty(changes, DEATH, painted);
      return allowed;
    },
  );
}

/** The system can set Unconscious and Dead by itself, under the same ids as we do. */
function omitDownedStates(capture: Capture): void {
  wrap<Actor, unknown[]>(actorPrototype(), "updateDowned", (actor, original, ...args) => {
    const isOurJob =
      playsDeathSaves() && capture.overrules(actor) && numberAt(actor, D20_POOLS.hp) === 0;
    return isOurJob ? undefined : original(...args);
  });
}
