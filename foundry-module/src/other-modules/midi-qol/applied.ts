/**
 * Which rows of Midi-QOL's cards an actor has had. That is saved in the update that deals the
 * damage, so that every browser knows it without the service.
 */
import { readFlag } from "../../actors/flags";
import { deletion } from "../../foundry/api";
import type { Button, Row } from "./card";

const FLAG = "flags.bleedout.applied";

export function wasApplied({ actor, key }: Row, button: Button): boolean {
  return readFlag(actor, `applied.${key}-${button}`) === true;
}

/** The rows of cards that have left the chat log are forgotten. */
export function markApplied(changes: object, { actor, key }: Row, button: Button): void {
  const known = Object.keys(readFlag(actor, "applied") ?? {});
  const gone = known.filter((it) => !game.messages.has(it.split("-")[0] ?? ""));
  const marks = [{ [`${FLAG}.${key}-${button}`]: true }, ...gone.map((it) => deletion(FLAG, it))];
  // The update's other flags are nested, and would take the place of any that are spelt with dots.
  for (const [path, value] of marks.flatMap(Object.entries))
    foundry.utils.setProperty(changes, path, value);
}
