/**
 * Midi-QOL takes a creature at 0 hit points for dead: it may not act, react or flank. No hook or
 * setting changes that, but it first asks whether the creature is immune to being incapacitated.
 */
import { worldState } from "../../actors/settings";
import { isTracked, readPools } from "../../actors/sheet";
import { actorPrototype, read, wrap } from "../../foundry/api";
import { playsDeathSaves } from "../../systems/dnd5e/death-saves";

declare const MidiQOL: {
  incapacitatedConditions: string[];
  configSettings(): { midiDeadCondition?: string; midiUnconsciousCondition?: string };
};

function standsAtZero(actor: Actor): boolean {
  if (!game.ready || readPools(actor)?.hp !== 0 || playsDeathSaves()) return false;
  const { midiDeadCondition = "", midiUnconsciousCondition = "" } = MidiQOL.configSettings();
  const down = [...MidiQOL.incapacitatedConditions, midiDeadCondition, midiUnconsciousCondition];
  const isDown = ["dead", ...down].some((status) => actor.statuses.has(status));
  return !isDown && isTracked(actor) && !worldState().paused;
}

/**
 * Only the answer to that question changes. The set's contents do not, so the sheet lists no
 * immunity, and dnd5e still lets a spell incapacitate the creature.
 */
export function vouchForTheStanding(): void {
  wrap<Actor, unknown[]>(actorPrototype(), "prepareData", (actor, original, ...args) => {
    original(...args);
    const immunities = read<Set<string>>(actor, "system.traits.ci.value");
    if (!immunities) return;
    const has = (status: string) =>
      Set.prototype.has.call(immunities, status) ||
      (status === "incapacitated" && standsAtZero(actor));
    Object.defineProperty(immunities, "has", { value: has, configurable: true });
  });
}
