/** Helpers for our chat messages. Every browser receives all of a message, even a whisper. */
import { render } from "lit";
import { deletion } from "../foundry/api";
import { inert } from "../foundry/inert";

const FNV_OFFSET = 0xcbf29ce484222325n;
const FNV_PRIME = 0x100000001b3n;

/** The same parts give the same id in every browser, so no message of ours is posted twice. */
export function messageId(...parts: (string | number)[]): string {
  let hash = FNV_OFFSET;
  for (const byte of new TextEncoder().encode(JSON.stringify(parts))) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * FNV_PRIME);
  }
  return hash.toString(16).padStart(16, "0");
}

/** A player can write any flag on a message of their own, so only a GM's are believed. */
export function flagsOf(message: ChatMessage | undefined) {
  return message?.author?.isGM ? message.flags.bleedout : undefined;
}

/** The template as HTML to store, without Lit's marker comments. */
export function markup(template: unknown): string {
  const holder = document.createElement("div");
  render(template, holder);
  // Foundry shows this as it is once Bleedout has left, and would make a roll of `[[1d20]]`.
  const texts = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) texts.currentNode.nodeValue = inert(texts.currentNode.nodeValue ?? "");
  return holder.innerHTML
    .replace(/<!--.*?-->/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

export async function post(id: string, data: ChatMessage.CreateData): Promise<void> {
  await ChatMessage.create({ _id: id, speaker: { alias: "Bleedout" }, ...data }, { keepId: true });
}

/** Leaves our cards in the log as plain text. */
export async function removeFlags(): Promise<void> {
  const ours = game.messages.filter(({ flags }) => "bleedout" in flags);
  if (ours.length === 0) return;
  await ChatMessage.updateDocuments(
    ours.map(({ id }) => ({ _id: id, ...deletion("flags", "bleedout") })),
  );
}
