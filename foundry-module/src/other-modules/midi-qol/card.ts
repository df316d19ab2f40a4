/** Reads Midi-QOL's damage card, which has a row for each target. */
import { read } from "../../foundry/api";
import { type Entry, noteIn, optionsOf, toHitPoints } from "./note";

export interface StoredEntry extends Entry {
  actorUuid: string;
  oldHP: number;
  newHP: number;
  oldTempHP?: number | null;
  newTempHP?: number | null;
  oldTempMax?: number;
  newTempMax?: number;
  /** Before 14.7. It has no sign. */
  totalDamage?: number;
}

export interface Row {
  actor: Actor;
  entry: StoredEntry;
  /** Its card's id, a hyphen, and its place on the card. */
  key: string;
  /** The source of its damage as Midi-QOL worked it out. */
  source: string;
  /** The source of its damage with a multiplier that was chosen on the card. */
  multiplied: string;
}

/** `multiply` adds to what the row has done, while `apply` replaces that. */
export type Button = "apply" | "multiply" | "reverse";

export function entriesOn(message: ChatMessage): StoredEntry[] {
  return read<StoredEntry[]>(message, "flags.midi-qol.undoDamage") ?? [];
}

/** Null for a click on anything but the card's Apply and Reverse buttons. */
export function pressOn(message: ChatMessage, card: HTMLElement, target: Element) {
  const element = target.closest<HTMLElement>(
    "#all-apply, #all-reverse, [id^='apply-'], [id^='reverse-']",
  );
  if (!element) return null;
  const [first, second] = element.id.split("-");
  const rows = entriesOn(message).flatMap((entry, place): Row[] => {
    const isMeant = first === "all" || second === entry.actorUuid.replaceAll(".", "");
    const actor = isMeant && fromUuidSync(entry.actorUuid);
    if (!(actor instanceof Actor)) return [];
    const key = `${message.id}-${place}`;
    const source = noteIn(optionsOf(entry))?.source ?? key;
    return [{ actor, entry, key, source, multiplied: `${source}-multiplied` }];
  });
  let button = (first === "all" ? second : first) as Button;
  const multiplier = card.querySelector<HTMLSelectElement>(`#dmg-multiplier-${second}`)?.value;
  if (first === "apply" && multiplier !== "calc") button = "multiply";
  return { element, button, rows };
}

/** The hit points that a row takes, or gives if below 0, before any clamp. */
export function lossOf(entry: StoredEntry): number {
  if (entry.calculatedDamages) {
    const parts = toHitPoints(entry.calculatedDamages);
    return Math.trunc(parts.reduce((sum, { value }) => sum + value, 0));
  }
  const { oldHP, newHP, oldTempHP, newTempHP, totalDamage = 0 } = entry;
  const isHarm = newHP < oldHP || newHP <= 0 || (newTempHP ?? 0) < (oldTempHP ?? 0);
  return isHarm ? totalDamage : -totalDamage;
}
