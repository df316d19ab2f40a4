/** `foundry.utils`, and what Foundry adds to the language's own objects. */
import { Collection } from "./collection.js";
import { cleanHTML, escapeHTML } from "./html.js";
import * as objects from "./objects.js";

const ID_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

export function randomID(length = 16) {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => ID_LETTERS[byte % ID_LETTERS.length]).join("");
}

function debounce(callback, delay) {
  let timer;
  return (...args) => {
    clearTimeout(timer);
    timer = setTimeout(() => callback(...args), delay);
  };
}

const isNewerVersion = (version, than) =>
  String(version).localeCompare(String(than), "en", { numeric: true }) > 0;

export function fromUuidSync(uuid) {
  if (!uuid) return null;
  const [kind, id, ...rest] = uuid.split(".");
  let found = game.collections.get(kind)?.get(id);
  while (found && rest.length) {
    const [childKind, childId] = rest.splice(0, 2);
    found = found.getEmbeddedDocument(childKind, childId);
  }
  return found ?? null;
}

export const fromUuid = async (uuid) => fromUuidSync(uuid);

const { isPlain: _, applyChanges: __, ...objectHelpers } = objects;

export const utils = {
  ...objectHelpers,
  Collection,
  cleanHTML,
  debounce,
  escapeHTML,
  fromUuid,
  fromUuidSync,
  getRoute: (path) => `/${path.replace(/^\//, "")}`,
  isNewerVersion,
  randomID,
};

Math.clamp = (value, min, max) => Math.min(max, Math.max(value, min));
Number.isNumeric = (value) =>
  !Array.isArray(value) && value !== null && value !== "" && !Number.isNaN(Number(value));
for (const method of ["some", "every", "find"]) {
  Object.defineProperty(Set.prototype, method, {
    value(test) {
      return [...this][method](test);
    },
  });
}
for (const method of ["map", "filter"]) {
  Object.defineProperty(Set.prototype, method, {
    value(visit) {
      return new Set([...this][method](visit));
    },
  });
}
Object.defineProperty(Set.prototype, "first", {
  value() {
    return this.values().next().value;
  },
});
