/** Cards as chat messages. */
import { type Card, cardTemplate } from "./card";
import { foundryRoll } from "./dice";
import { flagsOf, markup, post } from "./messages";

/** By their messages' ids, oldest first. */
export function postedCards(): [string, Card][] {
  return game.messages.contents.flatMap((message) => {
    const card = flagsOf(message)?.card;
    return card ? [[message.id, card]] : [];
  });
}

export async function writeCard(id: string, card: Card): Promise<void> {
  const data = messageOf(card);
  await (game.messages.get(id)?.update(data) ?? post(id, data));
}

/** In one write, as an undo may change hundreds. One that was deleted meanwhile stays deleted. */
export async function rewriteCards(cards: [string, Card][]): Promise<void> {
  const updates = cards
    .filter(([id]) => game.messages.has(id))
    .map(([_id, card]) => ({ _id, ...messageOf(card) }));
  if (updates.length > 0) await ChatMessage.updateDocuments(updates);
}

function messageOf(card: Card) {
  return {
    content: markup(cardTemplate(card)),
    whisper: readersOf(card),
    // Dice that a person threw are in the log already, or on the real table.
    rolls: card.lines.flatMap(({ story }) =>
      story.flatMap(({ roll, folded }) =>
        roll?.source === "random" && !folded ? foundryRoll(roll) : [],
      ),
    ),
    flags: { bleedout: { card } },
  };
}

/** Empty for everyone. */
function readersOf({ lines, note }: Card): string[] {
  const gms = game.users.filter(({ isGM }) => isGM).map(({ id }) => id);
  if (lines.every(({ name }) => name === null)) return gms;
  return note ? [...new Set([...gms, ...note.askers])] : [];
}
