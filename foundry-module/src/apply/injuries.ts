/** Works out the writes that give an actor one effect or item for each of its injuries. */
import { read, type UpdateData } from "../foundry/api";
import { AFTER_MODIFIER, changesData } from "../sheets/effects";
import {
  describeInjury,
  INJURY,
  injuryData,
  injuryIn,
  isInjury,
  type ShownInjury,
} from "../sheets/injuries";
import { type Amount, type EffectChange, injuryChanges } from "../sheets/modifier";
import { gameSystem } from "../systems";
import { INJURED_ABILITIES } from "../widgets/injuries";
import { refusals } from "./refusals";

/** For one kind of document. */
export interface Writes {
  create: UpdateData[];
  update: UpdateData[];
  delete: string[];
}

function amountsOf({ effects }: ShownInjury): Amount[] {
  return INJURED_ABILITIES.filter((ability) => effects[ability]).map((ability) => [
    ability,
    effects[ability],
  ]);
}

/** The first injury that changes speed carries the factor of them all: not every system multiplies. */
function speedCarriedBy(injury: ShownInjury, injuries: ShownInjury[]): number {
  const slowing = injuries.filter(({ effects }) => effects.speed !== 1);
  return slowing[0] === injury ? slowing.reduce((all, { effects }) => all * effects.speed, 1) : 1;
}

function writesFor(present: (ActiveEffect | Item)[], wanted: UpdateData[]): Writes {
  const summary = (data: object) =>
    JSON.stringify(["injury", "changes"].map((key) => read(data, `flags.bleedout.${key}`)));
  const spare = new Map(present.map((part) => [part, injuryIn(part)?.name]));
  const writes: Writes = { create: [], update: [], delete: [] };
  for (const data of wanted) {
    const name = injuryIn(data)?.name;
    const old = present.find((part) => spare.get(part) === name);
    if (!old) {
      writes.create.push({ _id: foundry.utils.randomID(), ...data });
      continue;
    }
    spare.delete(old);
    const isOff = old instanceof ActiveEffect ? old.disabled : read(old, "system.active") === false;
    if (isOff || summary(old._source) !== summary(data))
      writes.update.push({ _id: old.id, ...data });
  }
  writes.delete = [...spare.keys()].flatMap(({ id }) => id ?? []);
  return writes;
}

/** `modifier` is the ruleset's own changes, which come first. */
export function injuryEffects(
  actor: Actor,
  injuries: ShownInjury[],
  modifier: EffectChange[],
): Writes {
  const system = gameSystem();
  const shown = system.buff || refusals.has(actor, INJURY) ? [] : injuries;
  const amounts = shown.map((injury) =>
    amountsOf(injury).map(([ability, amount]): Amount => [system.modifiedPath(ability), amount]),
  );
  const scores = injuryChanges(actor, amounts, modifier);
  const wanted = shown.map((injury, place) => {
    const factor = speedCarriedBy(injury, shown);
    const speeds = factor === 1 ? [] : (system.speedChanges?.(actor, factor) ?? []);
    const changes = [...(scores[place] ?? []), ...speeds];
    return {
      ...injuryData(injury, changes),
      ...changesData(changes, AFTER_MODIFIER),
      description: describeInjury(injury),
      disabled: false,
    };
  });
  const writes = writesFor(actor.effects.filter(isInjury), wanted);
  const kept = actor.effects.filter(
    (it) => writes.delete.includes(it.id ?? "") && !!system.mustKeep?.(actor, it),
  );
  return {
    create: writes.create,
    update: [
      ...writes.update,
      ...kept.flatMap(({ id, disabled }) => (disabled ? [] : { _id: id, disabled: true })),
    ],
    delete: writes.delete.filter((id) => !kept.some((effect) => effect.id === id)),
  };
}

export function injuryItems(actor: Actor, injuries: ShownInjury[]): Writes {
  const system = gameSystem();
  // An injury must change no hit points, so the first to change a score gives back what all take.
  const carrier = injuries.find((injury) => amountsOf(injury).length > 0);
  const maxHp = carrier && system.maxHpTakenBy?.(actor, injuries.map(amountsOf));
  const wanted = injuries.flatMap((injury): UpdateData[] => {
    const description = describeInjury(injury);
    if (system.note) return [{ ...injuryData(injury, []), ...system.note(description) }];
    if (!system.buff) return [];
    const speed = speedCarriedBy(injury, injuries);
    const buff = system.buff(actor, amountsOf(injury), speed, injury === carrier ? maxHp : 0);
    return [
      {
        ...injuryData(injury, buff.changes),
        type: "buff",
        system: { active: true, hideFromToken: true, description: { value: description }, ...buff },
      },
    ];
  });
  return writesFor(actor.items.filter(isInjury), wanted);
}
