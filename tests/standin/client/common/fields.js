/**
 * Schemas. A field is a function from a given value to a clean one, which throws on what cannot be
 * stored. With `partial`, as in an update, what is absent stays absent.
 */
import { cleanHTML } from "./html.js";
import { deepClone, isPlain } from "./objects.js";
import { ForcedDeletion, ForcedReplacement, readEntry } from "./operators.js";

export const anything =
  (initial = null) =>
  (value = initial) =>
    deepClone(value);

export const object = () => anything({});

export const boolean =
  (initial = false) =>
  (value = initial) =>
    Boolean(value);

export const number =
  (initial = 0, { min = -Infinity, max = Infinity, integer = false, nullable = true } = {}) =>
  (value = initial) => {
    if (nullable && (value === null || value === "")) return null;
    if (!Number.isFinite(Number(value))) throw new Error("must be a number");
    return Math.clamp(integer ? Math.round(value) : Number(value), min, max);
  };

export const string =
  (initial = "") =>
  (value = initial) =>
    value === null ? initial : String(value).trim();

export const html = () => (value) => cleanHTML(string()(value));

export const requiredString = () => (value) => {
  if (!string()(value)) throw new Error("may not be undefined or blank");
  return string()(value);
};

export const choice =
  (choices, initial = choices[0]) =>
  (value = initial) => {
    if (!choices.includes(value)) throw new Error(`${value} is not a valid choice`);
    return value;
  };

export const id =
  () =>
  (given = null) => {
    const value = given?.id ?? given;
    if (value === null || /^[a-zA-Z0-9]{16}$/.test(value)) return value;
    throw new Error("must be a valid 16-character alphanumeric ID");
  };

export const image =
  (initial) =>
  (value = initial) => {
    if (
      value === null ||
      /\.(svg|png|webp|jpe?g|gif|avif)$|^data:image\/[^,]+;base64,/.test(value)
    ) {
      return value;
    }
    throw new Error("does not have a valid file extension");
  };

export const array =
  (field) =>
  (values = []) =>
    Array.from(values, (value) => field(value));

export const nullable =
  (field) =>
  (value = null, partial = false) =>
    value === null ? null : field(value, partial);

/** Keys that the schema does not know are dropped without a word. */
export const schema =
  (fields) =>
  (data = {}, partial = false) => {
    if (!isPlain(data)) throw new Error("must be an object");
    const cleaned = {};
    for (const key of Object.keys(partial ? data : fields)) {
      const { name } = readEntry(key, data[key]);
      if (!fields[name] || (partial && data[key] === undefined)) continue;
      const special = data[key] instanceof ForcedDeletion || data[key] instanceof ForcedReplacement;
      try {
        cleaned[key] = special || name !== key ? data[key] : fields[key](data[key], partial);
      } catch (error) {
        throw new Error(`${key}: ${error.message}`);
      }
    }
    return cleaned;
  };

/** A system's template.json: defaults for a new document, and no limit on what else is stored. */
export const template = (defaults) => (data, partial) =>
  partial ? deepClone(data) : foundry.utils.mergeObject(deepClone(defaults), data);
