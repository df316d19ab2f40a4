/** The object helpers of `foundry.utils`. */
import { readEntry } from "./operators.js";

export const isPlain = (value) => value?.constructor === Object;

export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  if (!isPlain(value)) return value;
  const clone = { ...value };
  for (const key in clone) if (typeof clone[key] === "object") clone[key] = deepClone(clone[key]);
  return clone;
}

export const duplicate = (value) => JSON.parse(JSON.stringify(value));

export function getProperty(object, path) {
  if (!path || !object) return undefined;
  if (path in object) return object[path];
  const step = (at, key) => (at && typeof at === "object" ? at[key] : undefined);
  return path.split(".").reduce(step, object);
}

export const hasProperty = (object, path) => getProperty(object, path) !== undefined;

export function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  let target = object;
  for (const key of keys) {
    if (target[key] === undefined) target[key] = {};
    target = target[key];
  }
  const changed = !(last in target) || target[last] !== value;
  target[last] = value;
  return changed;
}

export function deleteProperty(object, path) {
  const keys = path.split(".");
  const last = keys.pop();
  const target = keys.length ? getProperty(object, keys.join(".")) : object;
  return Boolean(target) && last in target && delete target[last];
}

/** Dotted keys are split at every depth, inside arrays too, so a uuid cannot be a key. */
export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlain(value)) return value;
  const expanded = {};
  for (const key in value) {
    if (key.includes(".")) setProperty(expanded, key, expandObject(value[key]));
    else expanded[key] = expandObject(value[key]);
  }
  return expanded;
}

export function flattenObject(object) {
  const entries = Object.entries(object).flatMap(([key, value]) => {
    if (!isPlain(value) || isEmpty(value)) return [[key, value]];
    return Object.entries(flattenObject(value)).map(([path, leaf]) => [`${key}.${path}`, leaf]);
  });
  return Object.fromEntries(entries);
}

export function isEmpty(value) {
  if (value === undefined || value === null) return true;
  if (value instanceof Set || value instanceof Map) return value.size === 0;
  return (Array.isArray(value) || isPlain(value)) && Object.keys(value).length === 0;
}

export function objectsEqual(a, b) {
  if (!(isPlain(a) && isPlain(b)) && !(Array.isArray(a) && Array.isArray(b))) return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => objectsEqual(a[key], b[key]));
}

export function mergeObject(original, other = {}, options = {}) {
  const { insertKeys = true, insertValues = true, overwrite = true, recursive = true } = options;
  const target = options.inplace === false ? deepClone(original) : original;
  for (const path of Object.keys(target).filter((key) => key.includes("."))) {
    setProperty(target, path, target[path]);
    delete target[path];
  }
  for (const [key, value] of Object.entries(expandObject(other))) {
    if (recursive && isPlain(value) && isPlain(target[key])) {
      mergeObject(target[key], value, { insertKeys: insertValues, insertValues, overwrite });
    } else if (key in target ? overwrite : insertKeys) target[key] = value;
  }
  return target;
}

/** Objects merge, arrays are replaced whole, and deletions are carried out. */
export function applyChanges(target, changes) {
  for (const entry of Object.entries(changes)) {
    const { name, value, deletes, replaces } = readEntry(...entry);
    if (deletes) delete target[name];
    else if (replaces || !isPlain(value)) target[name] = deepClone(value);
    else target[name] = applyChanges(isPlain(target[name]) ? target[name] : {}, value);
  }
  return target;
}

export function diffObject(original, other) {
  const diff = {};
  for (const [key, given] of Object.entries(other)) {
    const { name, value, deletes, replaces } = readEntry(key, given);
    if (deletes) {
      if (name in original) diff[key] = given;
    } else if (!replaces && isPlain(value) && isPlain(original[name])) {
      const inner = diffObject(original[name], value);
      if (!isEmpty(inner)) diff[key] = inner;
    } else if (value !== undefined && !objectsEqual(original[name], value)) diff[key] = given;
  }
  return diff;
}
