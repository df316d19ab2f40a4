/**
 * Midi-QOL works damage out on the attacker's client and applies it on the GM's, where dnd5e's hook
 * is given only its amount and its options. So we add a note to the options, which its card keeps too.
 */
import { randomId } from "../../client/random-id";
import { listen, read } from "../../foundry/api";
import { largestType } from "../../sheets/damage-parts";

export interface Note {
  /** Names one target's damage, so that the service can find what came of it. */
  source: string;
  type?: string;
  /** The uuid of the item's chat card. */
  itemCard?: string;
  /** Midi-QOL applied it with no button pressed. */
  automatic?: boolean;
}

export type Parts = { type?: string; value: number }[];

/** One target's damage. Its fields were renamed in 14.7. */
export interface Entry {
  options?: object;
  calcDamageOptions?: object;
  calculatedDamages?: Parts;
  damageDetail?: Parts;
}

const NOTE = "midi.bleedout";
const NOT_HIT_POINTS = ["temphp", "maximum", "vitality", "midi-none"];

export function optionsOf(entry: Entry): object {
  return entry.options ?? entry.calcDamageOptions ?? {};
}

export function noteIn(options: object): Note | undefined {
  return read<Note>(options, NOTE);
}

export function addNote(options: object, facts: Partial<Note>): Note {
  const note = { source: randomId(), ...facts };
  foundry.utils.setProperty(options, NOTE, note);
  return note;
}

export function toHitPoints(parts: Parts): Parts {
  return parts.filter(({ type }) => !NOT_HIT_POINTS.includes(type ?? ""));
}

export function typeOf({ calculatedDamages, damageDetail }: Entry): string | undefined {
  const parts = toHitPoints(calculatedDamages ?? damageDetail ?? []);
  return largestType(parts.map(({ type, value }) => ({ type, amount: value })));
}

export function watchWorkflows(): void {
  listen(
    "midi-qol.preTargetDamageApplication",
    (_token: unknown, { workflow, damageItem }: { workflow?: object; damageItem: Entry }) => {
      const itemCard = read<string>(workflow, "itemCardUuid");
      addNote(optionsOf(damageItem), { type: typeOf(damageItem), itemCard });
    },
  );
}
