/** Reads and writes cards as chat messages. */
import type { Connected } from "../client/client";
import { type Card, cardTemplate } from "./card";
import { foundryRoll } from "./dice";
import { flagsOf, markup, post } from "./messages";

/** Each with its message's id, oldest first. */
export function postedCards(): [string, Card][] {
  return game.messages.contents.flatMap((message) => {
    const card = flagsOf(message)?.card;
    return card ? [[message.id, card]] : [];
  });
}

export async function writeCard(client: Connected, id: string, card: Card): Promise<void> {
  const data = messageOf(client, card);
  await (game.messages.get(id)?.update(data) ?? post(id, data));
}

/** Uses one write, since an undo may change hundreds. A card deleted meanwhile stays deleted. */
export async function rewriteCards(client: Connected, cards: [string, Card][]): Promise<void> {
  const updates = cards
    .filter(([id]) => game.messages.has(id))
    .map(([_id, card]) => ({ _id, ...messageOf(client, card) }));
  if (updates.length > 0) await ChatMessage.updateDocuments(updates);
}

function messageOf(client: Connected, card: Card) {
  return {
    content: markup(cardTemplate(client.manifest, card)),
    whisper: readersOf(card),
    // Leaves out dice that a person rolled, which everyone has seen already.
    rolls: card.lines.flatMap(({ story }) =>
      story.flatMap(({ roll, folded }) =>
        roll?.source === "random" && !folded ? foundryRoll(roll) : [],
      ),
    ),
    flags: { bleedout: { card } },
  };
}

/** An empty list means everyone. */
function readersOf({ lines, note }: Card): string[] {
  const gms = game.users.filter(({ isGM }) => isGM).map(({ id }) => id);
  if (lines.every(({ name }) => name === null)) return gms;
  return note ? [...new Set([...gms, ...note.askers])] : [];
}
