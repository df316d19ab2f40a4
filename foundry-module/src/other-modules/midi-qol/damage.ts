/** Tells dnd5e's capture what each of Midi-QOL's changes to hit points means. */
import { isTracked, readPools } from "../../actors/sheet";
import { discard, listen, read, type UpdateData } from "../../foundry/api";
import { D20_POOLS, type Pools } from "../../sheets/pools";
import { amendCause } from "../../systems/dnd5e/blows";
import { BOXES } from "../../systems/dnd5e/death-saves";
import { markApplied } from "./applied";
import { type Button, lossOf, type Row, type StoredEntry } from "./card";
import { addNote, noteIn, optionsOf, typeOf } from "./note";

/** How long Midi-QOL may take over one row of a card, after which a press is forgotten. */
const ROW_MS = 10_000;

interface Pressed extends Row {
  button: Button;
  /** The service has seen to the row's hit points, or they are right already. */
  isDone: boolean;
}

/**
 * The buttons call dnd5e's hook with an amount that is clamped, and of either sign. At 0 hit points
 * Apply and Reverse give it the very same arguments, so it has to be told which was pressed.
 */
export class MidiDamage {
  #expected: Pressed[] = [];
  #until = 0;

  /** Call before the game system is watched, so that this hears of each damage first. */
  watch(): void {
    listen(
      "dnd5e.preApplyDamage",
      (actor: Actor, _: number, changes: UpdateData, options: object) => {
        const pools = isTracked(actor) && readPools(actor);
        if (!pools) return;
        const row = this.#take(actor);
        if (!row && !read(options, "midi.targetUuid")) return;
        // What a blow does to a creature that is down is for the ruleset to say.
        for (const path of Object.values(BOXES)) discard(changes, path);
        if (!row) describeAutomatic(options);
        else if (row.isDone) leaveAlone(row, pools, changes, options);
        else describePressed(row, pools, changes, options);
      },
    );
  }

  expect(rows: Pressed[]): void {
    const isAwaited = performance.now() < this.#until;
    this.#expected = [...(isAwaited ? this.#expected : []), ...rows];
    this.#until = performance.now() + ROW_MS;
  }

  #take(actor: Actor): Pressed | undefined {
    const place = this.#expected.findIndex((row) => row.actor.uuid === actor.uuid);
    if (place < 0 || performance.now() > this.#until) return undefined;
    this.#until = performance.now() + ROW_MS;
    return this.#expected.splice(place, 1)[0];
  }
}

function describeAutomatic(options: object): void {
  const { source, type } = addNote(options, { ...noteIn(options), automatic: true });
  const critical = follow(options, options);
  amendCause(options, (known) => ({ ...known, source, type: type ?? known.type, critical }));
}

function describePressed(row: Pressed, pools: Pools, changes: UpdateData, options: object): void {
  const stored = optionsOf(row.entry);
  const critical = follow(stored, options);
  markApplied(changes, row, row.button);
  if (row.button === "multiply") {
    amendCause(options, (known) => ({ ...known, source: row.multiplied, critical }));
    return;
  }
  const loss = lossOf(row.entry);
  const type = noteIn(stored)?.type ?? typeOf(row.entry);
  // With no loss the numbers speak for themselves, as when a spell raises the maximum.
  const facts = { source: row.source, loss: loss || undefined, type, critical };
  Object.assign(changes, fromNow(row.entry, pools, loss));
  amendCause(options, (known) => ({ ...known, ...facts }));
}

/** Gives `options` the item's card, as Midi-QOL 13 does not. Returns whether the hit was critical. */
function follow(stored: object, options: object): boolean {
  const uuid = noteIn(stored)?.itemCard ?? read<string>(stored, "midi.itemCardUuid");
  // It is not enumerable, since the options are saved on the card and sent with the update.
  if (uuid)
    Object.defineProperty(options, "origin", { value: fromUuidSync(uuid), configurable: true });
  return read(stored, "midi.isCritical") === true;
}

/** The card holds totals from when it was made, which would wipe out any hit since. */
function fromNow(entry: StoredEntry, { hp, temp, max }: Pools, loss: number): UpdateData {
  const absorbed = Math.min(temp, Math.max(loss, 0));
  const granted = (entry.newTempHP ?? 0) > (entry.oldTempHP ?? 0) ? (entry.newTempHP ?? 0) : 0;
  const change = loss === 0 ? entry.newHP - entry.oldHP : absorbed - loss;
  return {
    [D20_POOLS.hp]: Math.min(Math.max(hp + change, 0), max + maximumShift(entry)),
    [D20_POOLS.temp]: Math.max(temp - absorbed, granted),
  };
}

function maximumShift({ oldTempMax = 0, newTempMax = oldTempMax }: StoredEntry): number {
  return newTempMax - oldTempMax;
}

function leaveAlone({ entry, button }: Pressed, { max }: Pools, changes: object, options: object) {
  discard(changes, D20_POOLS.hp);
  discard(changes, D20_POOLS.temp);
  // An undo leaves the maximum to the sheet, so what a lowered one cut off comes back with it.
  const cutOff =
    button === "reverse" && maximumShift(entry) < 0 ? Math.max(0, entry.oldHP - max) : 0;
  amendCause(options, () => ({ how: "dealt", loss: -cutOff }));
}
