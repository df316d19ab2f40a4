/** Making one of the rules' rolls through the game system, so that advantage and the like count. */
import { readValues } from "../actors/sheet";
import type { Manifest } from "../client/protocol";
import { type D20Result, d20Result } from "../foundry/d20-result";
import { stepsFollowing } from "../outbox/steps";
import { gameSystem } from "../systems";
import { say } from "../words";

interface Check {
  purpose: string;
  check: string | null;
  /** The rules' whole bonus, if it is known. */
  bonus: number | undefined;
  target: number | null;
}

/** `message` is the chat message by which the GM's browser knows that the roll was made. */
export type SheetResult = D20Result & { message: string | undefined };

/**
 * Undefined if the system has no such d20 roll. Otherwise a function that makes it, and gives
 * nothing if the dialog is closed, or if the system has reported the roll by itself.
 */
export function sheetRollFor(
  manifest: Manifest | null,
  actor: Actor,
  { purpose, check, bonus, target }: Check,
): (() => Promise<SheetResult | undefined>) | undefined {
  const value = manifest?.checks[check ?? ""];
  const own = value && gameSystem().sheetRoll?.(actor, value);
  if (!manifest || !own) return undefined;
  const dc = target ?? undefined;
  if (own.isCaptured) {
    const counts = stepsFollowing(manifest, "saved").includes(purpose);
    return counts ? () => own.open(dc, 0).then(() => undefined) : undefined;
  }
  // The rules may add something of their own, and the GM may have corrected the sheet.
  const onSheet = Number(readValues(actor, [value])[value] ?? 0);
  const more = (bonus ?? onSheet) - onSheet;
  if (more !== 0 && !own.takesBonus) return undefined;
  return async () => {
    const roll = await own.open(dc, more);
    if (!roll) return undefined;
    const result = d20Result(roll);
    if (!result) throw new Error(say("prompt.needs_die"));
    const message = game.messages.contents.findLast(
      ({ isAuthor, rolls }) => isAuthor && rolls[0]?.total === roll.total,
    );
    return { ...result, message: message?.id };
  };
}
