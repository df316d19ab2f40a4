/** Midi-QOL, which applies dnd5e's damage in its own way. */
import type { Table } from "../../table/table";
import { MidiButtons } from "./buttons";
import { MidiDamage } from "./damage";
import { watchWorkflows } from "./note";
import { vouchForTheStanding } from "./standing";

/** Call during `init`, before any actor is prepared. */
export function installMidiQol(table: Table): void {
  if (!game.modules.get("midi-qol")?.active) return;
  const damage = new MidiDamage();
  damage.watch();
  new MidiButtons(table, damage).watch();
  watchWorkflows();
  vouchForTheStanding();
}
