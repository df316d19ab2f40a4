/** The initiator's half of an operation: the pre hooks, cleaning, the diff, and the request. */
import { Hooks, logDeprecation, notModelled } from "../common/hooks.js";
import { diffObject, expandObject, flattenObject, isEmpty } from "../common/objects.js";
import { request } from "../game/socket.js";
import { collectionOf } from "./responses.js";

function validated(kind, make) {
  try {
    return make();
  } catch (error) {
    Hooks.onError(kind, error, {
      msg: `${kind} validation errors: ${error.message}`,
      notify: "error",
    });
  }
}

const allows = (options, hook, ...args) =>
  options.noHook || Hooks.call(hook, ...args, options, game.userId);

async function send(documentClass, action, entries, options) {
  if (!entries.length) return [];
  await documentClass._preOperation(action, entries, options);
  const { parent, ...travelling } = options;
  return request({
    type: "operation",
    action,
    kind: documentClass.documentName,
    parentUuid: parent?.uuid ?? null,
    entries,
    options: travelling,
  });
}

export async function createDocuments(documentClass, data, operation) {
  const kind = documentClass.documentName;
  const options = { action: "create", parent: null, render: true, ...operation };
  const entries = [];
  for (const each of data) {
    const given = expandObject(each.toObject?.() ?? each);
    if (!options.keepId) delete given._id;
    const draft = validated(kind, () => new documentClass(given, { parent: options.parent }));
    if (!draft || (await draft._preCreate(given, options, game.user)) === false) continue;
    if (allows(options, `preCreate${kind}`, draft, given)) entries.push(draft.toObject());
  }
  return send(documentClass, "create", entries, options);
}

function warnOfOldOperators(changes) {
  if (game.release.generation < 14) return;
  for (const path of Object.keys(flattenObject(changes))) {
    if (/(^|\.)(-=|==)/.test(path)) logDeprecation(`${path}: use _del or _replace in an update`);
  }
}

export async function updateDocuments(documentClass, updates, operation) {
  const kind = documentClass.documentName;
  const defaults = { action: "update", parent: null, diff: true, recursive: true, render: true };
  const options = { ...defaults, ...operation };
  const entries = [];
  for (const update of updates) {
    if (!update._id) throw new Error("You must provide an _id for every object in the update");
    const target = collectionOf(kind, options.parent).get(update._id, { strict: true });
    const clean = (data) =>
      validated(kind, () => documentClass.cleanData(data, { partial: true, type: target.type }));
    // From v14 on, hooks see an update that the schema has already cast, clamped and pruned.
    const changes = game.release.generation >= 14 ? clean(update) : expandObject(update);
    if (!changes || (await target._preUpdate(changes, options, game.user)) === false) continue;
    if (!allows(options, `preUpdate${kind}`, target, changes)) continue;

    const cleaned = clean(changes);
    if (!cleaned) continue;
    const isDelta = kind === "Actor" && target.isToken;
    if (!isDelta && Object.values(documentClass.embedded).some((name) => name in cleaned)) {
      throw notModelled("embedded documents inside their parent's update");
    }
    warnOfOldOperators(cleaned);
    const diff = options.diff && options.recursive ? diffObject(target._source, cleaned) : cleaned;
    if (!isEmpty(diff)) entries.push({ ...diff, _id: target.id });
  }
  return send(documentClass, "update", entries, options);
}

export async function deleteDocuments(documentClass, ids, operation) {
  const kind = documentClass.documentName;
  const options = { action: "delete", parent: null, render: true, ...operation };
  const collection = collectionOf(kind, options.parent);
  const entries = [];
  for (const id of options.deleteAll ? [...collection.keys()] : ids) {
    const target = collection.get(id);
    if (!target) throw new Error(`${kind} "${id}" does not exist!`);
    if ((await target._preDelete(options, game.user)) === false) continue;
    if (allows(options, `preDelete${kind}`, target)) entries.push({ _id: id });
  }
  return send(documentClass, "delete", entries, options);
}
