/** D&D 3.5 SRD. */

import {
  actorPrototype,
  actorsOf,
  listen,
  numberAt,
  read,
  wholeNumber,
  wrap,
} from "../../foundry/api";
import { abilityDamage } from "../../sheets/ability-damage";
import type { Cure } from "../../sheets/happenings";
import { cureOn } from "../../sheets/items";
import { D20_POOLS } from "../../sheets/pools";
import {
  abilityModifierPath,
  fitForWaking,
  healthConflicts,
  thirdEditionValues,
} from "../../sheets/third-edition";
import { abilityScores, sizeNamed } from "../../sheets/values";
import type { Capture, GameSystem } from "../game-system";
import { noteThreat, watchBlows } from "./blows";
import { buff, maxHpTakenBy, uninjuredValues, watchTotals } from "./buffs";
import { items } from "./items";
import { holdForExertion, sheetRoll } from "./rolls";
import { switches } from "./switches";
import { watchUpdates } from "./updates";

/** Places among the twenty arguments of `ActorDamageHelper.applyDamage`. */
const EVENT = 0;
const DAMAGE = 7;
const IS_SIMPLE = 13;
const TARGET = 14;

const HELPER_FILE = "systems/D35E/module/actor/helpers/actorDamageHelper.js";

interface DamageHelper {
  applyDamage(...args: unknown[]): Promise<unknown>;
}

/** The system exposes this class from 3.1 on. Earlier versions only export it from its file. */
async function damageHelper(): Promise<DamageHelper> {
  const exposed = read<DamageHelper>(game, "D35E.ActorDamageHelper");
  return exposed ?? (await import(foundry.utils.getRoute(HELPER_FILE))).ActorDamageHelper;
}

/** The spell on the chat card whose button was clicked. */
function cureBehind(event: unknown): Cure | undefined {
  const button = read(event, "target");
  if (!(button instanceof Element)) return undefined;
  const { messageId = "" } = button.closest<HTMLElement>("[data-message-id]")?.dataset ?? {};
  return cureOn(items, game.messages.get(messageId));
}

function targetsOf(args: unknown[]): Actor[] {
  const target = args[TARGET];
  if (target instanceof Actor) return [target];
  return actorsOf(game.user.targets.size ? game.user.targets : canvas?.tokens?.controlled);
}

async function watchDamageButtons(capture: Capture): Promise<void> {
  const helper = await damageHelper();
  wrap<unknown, unknown[]>(helper, "applyDamage", (_helper, original, ...args) => {
    noteThreat(args);
    const loss = args[IS_SIMPLE] ? wholeNumber(args[DAMAGE]) : undefined;
    const cause = { how: "dealt", loss, cure: cureBehind(args[EVENT]) } as const;
    return capture.during(targetsOf(args), cause, () => original(...args));
  });
  watchBlows(helper, capture);
}

function watchRest(capture: Capture): void {
  wrap<Actor, [boolean, ...unknown[]]>(actorPrototype(), "rest", (actor, original, ...args) => {
    const [restoreHealth, , longTermCare] = args;
    const act = () => original(...args);
    const isOverruled = restoreHealth && capture.overrules(actor);
    const sleep = { cared: !!longTermCare };
    return isOverruled ? capture.during([actor], { how: "rest", sleep }, act) : act();
  });
}

/** A use begins before its dialog. Its first attack roll, or a spell's spent slot, confirms it. */
function watchActions(capture: Capture): void {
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
}

function score(actor: Actor, ability: string): number | null | undefined {
  const data = read(actor, `system.abilities.${ability}`);
  const flag = `system.changeFlags.no${ability.charAt(0).toUpperCase()}${ability.slice(1)}`;
  const value = numberAt(data, "value");
  const total = numberAt(data, "total");
  if (total !== 0 || value === undefined) return total;
  if (value === 0 || actor.items.some((item) => read(item, flag) === true)) return null;
  // Paralysis sets the total to 0 for a while, which the rules must not take for a lasting loss.
  return Math.max(0, value - (numberAt(data, "damage") ?? 0) - (numberAt(data, "drain") ?? 0));
}

export const d35e: GameSystem = {
  isCreature: (actor) => ["character", "npc"].includes(actor.type),
  readValues: (actor) =>
    uninjuredValues(actor, {
      ...thirdEditionValues(actor),
      ...abilityScores((ability) => score(actor, ability)),
      size: sizeNamed(read(actor, "system.traits.actualSize") ?? read(actor, "system.traits.size")),
    }),

  poolPaths: () => D20_POOLS,
  hpFollowsMax: true,
  lowestHp: () => 0,
  lowestHpIfAsked: -100,
  counts: { ...abilityDamage, lowersScores: true },
  items,

  watch(capture) {
    watchUpdates(capture);
    watchTotals();
    capture.watchBar(actorPrototype());
    void watchDamageButtons(capture);
    watchRest(capture);
    watchActions(capture);
    holdForExertion(capture);
  },

  modifiedPath: abilityModifierPath,
  buff,
  sheetRoll,
  maxHpTakenBy,
  // Its Dying knocks the actor out, though a dying creature may be awake.
  misleadingStatuses: ["dying"],
  conditionsToShow: (conditions) => fitForWaking(conditions, ["dying"]),
  switches,
  savesTotals: true,
  writeOptions: (write) =>
    ({ actor: {}, flags: { updateChanges: false }, embedded: { stopUpdates: true } })[write],
  conflicts: () => healthConflicts({ useWoundsAndVigor: false }),

  sampleActor: () => ({
    type: "npc",
    system: { attributes: { hp: { base: 20, max: 20, value: 20 } } },
  }),
  async dealDamage(actor, amount) {
    const args = Object.assign(Array(TARGET).fill(null), {
      [DAMAGE]: amount,
      [IS_SIMPLE]: true,
      [TARGET]: actor,
    });
    return (await damageHelper()).applyDamage(...args);
  },
};
