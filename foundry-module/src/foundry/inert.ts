/** Between the characters that would make a tag, an entity, a link, a roll or a formula. */
const JOINTS = /(?<=\S)(?=[[{])|(?<=[<&])(?=\S)|(?<=:)(?=\/\/)|(?<=www)(?=\.)/gi;
const WORD_JOINER = "\u2060";

/**
 * Text that looks the same, and stays text wherever Foundry or a game system puts it. They turn
 * `[[/r 1d6]]` and `@UUID[…]` into controls even in escaped HTML, and read some names as HTML.
 */
export function inert(text: string): string {
  return text.replace(JOINTS, WORD_JOINER);
}
