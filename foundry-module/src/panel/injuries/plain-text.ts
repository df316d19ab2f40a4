/** Foundry's rich text as the words that a reader would see. */

const BLOCKS = "p, div, li, br, tr, h1, h2, h3, h4, h5, h6, section, blockquote, dt, dd";
const UNSEEN = "script, style, template, [hidden]";

const TAG = /<([a-z][\w-]*)\s((?:"[^"]*"|'[^']*'|[^'"<>])*)>/gi;
/** Such as `[[/r 1d4 # days]]{a few}`. */
const INLINE_ROLL = /\[\[(?:\/(\w+) ?)?((?:[^[\]]|\[[^[\]]*\])*)\]\](?:\{([^{}]*)\})?/g;
/** Such as `@UUID[Item.abc]{Splint}` and `&Reference[prone]`. */
const LINK = /[@&](\w+)\[([^[\]]*)\](?:\{([^{}]*)\})?/g;
const ROLL_COMMANDS = /^(r|roll|gmr|gmroll|br|blindroll|sr|selfroll|pr|publicroll)$/;

/**
 * The service's page would report every inline style and handler, even in a template. And players
 * read an injury's text, so a block that Foundry shows only to the GM is hidden.
 */
function bareTag(_all: string, name: string, attributes: string): string {
  return /\bclass\s*=[^=]*\bsecret\b/i.test(attributes) ? `<${name} hidden>` : `<${name}>`;
}

function rollWords(_all: string, command = "r", formula: string, label?: string): string {
  const bare = formula.replace(/#.*/s, "").trim();
  return label ?? (ROLL_COMMANDS.test(command) ? bare : `${bare} ${command}`);
}

/** A link with no label and only an id has no words that we could give. */
function linkWords(_all: string, kind: string, target: string, label?: string): string {
  const isById = /^(UUID|Embed|Compendium)$/i.test(kind) || /^[a-zA-Z0-9]{16}$/.test(target);
  return label ?? (isById ? "" : target);
}

/** Each block is a line. */
export function plainText(rich: string): string {
  // A template's content is inert: it runs no script and loads no picture.
  const template = document.createElement("template");
  template.innerHTML = rich.replace(TAG, bareTag);
  const { content } = template;
  for (const element of content.querySelectorAll(UNSEEN)) element.remove();
  for (const cell of content.querySelectorAll("td, th")) cell.after(" ");
  for (const block of content.querySelectorAll(BLOCKS)) {
    block.before("\n");
    block.after("\n");
  }
  return (content.textContent ?? "")
    .replace(INLINE_ROLL, rollWords)
    .replace(LINK, linkWords)
    .split("\n")
    .flatMap((line) => line.replace(/\s+/g, " ").trim() || [])
    .join("\n")
    .toWellFormed();
}
