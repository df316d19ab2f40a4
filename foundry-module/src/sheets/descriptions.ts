import { inert } from "../foundry/inert";

const OUR_PARAGRAPH = /^<p class="bleedout-about">.*?<\/p>/s;

/** Puts our words first in a description, in place of any earlier ones. The system's own stay. */
export function described(about: string, description: unknown = ""): string {
  const text = foundry.utils.escapeHTML(inert(about));
  const others = String(description).replace(OUR_PARAGRAPH, "");
  return about ? `<p class="bleedout-about">${text}</p>${others}` : others;
}
