/** Every client's half of an operation: the change to its documents, then the post hooks. */
import { Collection } from "../common/collection.js";
import { Hooks } from "../common/hooks.js";
import { applyChanges, deepClone } from "../common/objects.js";
import { fromUuidSync } from "../common/utils.js";

/** Core's own screens, which redraw before any hook of a module runs. */
export const observers = [];

export function collectionOf(kind, parent) {
  if (!parent) return game.collections.get(kind);
  if (kind === "Actor") return new Collection([[parent.actor.id, parent.actor]]);
  return parent.getEmbeddedCollection(kind);
}

function lineage(document) {
  return document ? [document, ...lineage(document.parent)] : [];
}

function store({ action, kind, entries, options }, parent) {
  const collection = collectionOf(kind, parent);
  const siblings = parent?._source[parent.constructor.embedded[kind]];
  for (const entry of deepClone(entries)) {
    const known = collection.get(entry._id);
    if (action === "update") {
      (options.recursive === false ? Object.assign : applyChanges)(known._source, entry);
      known._initialize();
    } else if (action === "create") {
      siblings?.push(entry);
      collection.set(entry._id, new CONFIG[kind].documentClass(entry, { parent, stored: true }));
    } else {
      siblings?.splice(siblings.indexOf(known._source), 1);
      collection.delete(entry._id);
    }
  }
  const actor = lineage(parent ?? collection.get(entries[0]._id)).at(-1);
  if (parent && actor.documentName === "Actor") actor._initialize();
}

export function handleOperation(operation) {
  const { action, kind, entries, userId, delta } = operation;
  const parent = fromUuidSync(operation.parentUuid);
  const options = { ...operation.options, action, parent };
  if (delta && kind === "Actor") entries[0]._id = parent.actor.id;
  const find = () => entries.map((entry) => collectionOf(kind, parent).get(entry._id));

  const before = find();
  if (delta) lineage(parent).at(-2)._takeDelta(delta);
  else store(operation, parent);
  const documents = action === "delete" ? before : find();
  const roots = new Set(documents.map((each) => lineage(each).at(-1)));
  for (const root of roots) root._refreshDependents?.();

  for (const observe of observers) observe(kind, documents);
  const method = { create: "_onCreate", update: "_onUpdate", delete: "_onDelete" }[action];
  for (const [index, each] of documents.entries()) {
    const data = action === "delete" ? [] : [entries[index]];
    each[method](...data, options, userId);
    Hooks.callAll(`${action}${kind}`, each, ...(action === "update" ? data : []), options, userId);
  }
  parent?._onDescendantsChanged(action, kind, documents, options, userId);
  return documents;
}
