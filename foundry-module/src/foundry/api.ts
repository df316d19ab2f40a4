/** Reaching into data, hooks and methods that belong to a game system, and so have no types. */

declare global {
  interface AssumeHookRan {
    ready: never;
  }
}

export type UpdateData = Record<string, unknown>;

/** The option that marks a write as ours, so that it is never captured as a hit. */
export const OURS = { bleedout: true };

export function isOurs(options: object): boolean {
  return read(options, "bleedout") === true;
}

/**
 * Whether an update replaces each part of the actor that it names. A flag or a condition that we
 * added to it would take the place of all the flags, or of the whole sheet.
 */
export function replacesWhole(options: object): boolean {
  return read(options, "recursive") === false;
}

export function read<Value = unknown>(data: unknown, path: string): Value | undefined {
  if (typeof data !== "object" || data === null) return undefined;
  return foundry.utils.getProperty(data, path) as Value | undefined;
}

/** A whole number, from a number or from text that holds one. */
export function wholeNumber(value: unknown): number | undefined {
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? Math.floor(number) : undefined;
}

export function numberAt(data: unknown, path: string): number | undefined {
  return wholeNumber(read(data, path));
}

export function parentPath(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf(".")));
}

/** Takes a path out of an update, whether it is spelt with dots or nested. */
export function discard(changes: object, path: string): void {
  Reflect.deleteProperty(changes, path);
  const parent = read<object>(changes, parentPath(path));
  if (parent) Reflect.deleteProperty(parent, path.slice(path.lastIndexOf(".") + 1));
}

export function listen<Args extends unknown[]>(
  hook: string,
  listener: (...args: Args) => unknown,
): void {
  (Hooks.on as (hook: string, listener: (...args: Args) => unknown) => number)(hook, listener);
}

/** The hooks that follow the making, changing and deleting of these types of document. */
export function documentHooks(...types: string[]): string[] {
  return types.flatMap((type) => ["create", "update", "delete"].map((action) => action + type));
}

export function callHook(hook: string, ...args: unknown[]): void {
  (Hooks.callAll as typeof callHook)(hook, ...args);
}

/** Patches a method, for what a system does without a hook. */
export function wrap<This, Args extends unknown[]>(
  owner: object,
  method: string,
  wrapper: (self: This, original: (...args: Args) => Promise<unknown>, ...args: Args) => unknown,
): void {
  const original = Reflect.get(owner, method);
  Reflect.set(owner, method, function (this: This, ...args: Args) {
    return wrapper(this, original.bind(this), ...args);
  });
}

/** Calls a method that a game system has added to one of Foundry's classes. */
export function callMethod<Result>(owner: object, method: string, ...args: unknown[]): Result {
  return Reflect.get(owner, method).apply(owner, args);
}

export function actorPrototype(): object {
  return CONFIG.Actor.documentClass.prototype;
}

export function isV14(): boolean {
  return game.release.generation >= 14;
}

export function systemMajorVersion(): number {
  return Number.parseInt(game.system.version, 10);
}

/** Foundry wants 16 letters and digits. */
export function fixedId(name: string): string {
  return `bleedout${name.replace(/[^a-z0-9]/gi, "")}`.slice(0, 16).padEnd(16, "0");
}

/** The update that deletes a key, which the two versions spell differently. */
export function deletion(parent: string, key: string): UpdateData {
  return isV14()
    ? { [`${parent}.${key}`]: Reflect.get(globalThis, "_del") }
    : { [`${parent}.-=${key}`]: null };
}

interface Settings {
  settings: Map<string, unknown>;
  get(scope: string, key: string): unknown;
  set(scope: string, key: string, value: unknown): Promise<unknown>;
}

/** The game system's, or a module's. Undefined where this version of it has no such setting. */
export function systemSetting(key: string, scope: string = game.system.id): unknown {
  const settings = game.settings as unknown as Settings;
  return settings.settings.has(`${scope}.${key}`) ? settings.get(scope, key) : undefined;
}

export function setSystemSetting(
  key: string,
  value: unknown,
  scope: string = game.system.id,
): Promise<unknown> {
  return (game.settings as unknown as Settings).set(scope, key, value);
}

/** An update with a system's own data and options, which Foundry's types do not allow. */
export function update(
  document: Actor | TokenDocument,
  changes: object,
  options: object = {},
): Promise<unknown> {
  return (document as Actor).update(changes, options);
}

export function actorsOf(tokens: Iterable<{ actor?: Actor | null }> = []): Actor[] {
  return [...new Set([...tokens].flatMap(({ actor }) => actor ?? []))];
}

export function worldTokens(): TokenDocument[] {
  return game.scenes.contents.flatMap((scene) => scene.tokens.contents);
}

/** The sidebar's actors, then those of unlinked tokens. It builds them all, so use it rarely. */
export function worldActors(): Actor[] {
  return [...game.actors, ...actorsOf(worldTokens().filter((token) => !token.actorLink))];
}

/**
 * On every scene. An actor's unlinked tokens are creatures of their own, and are left out. Foundry's
 * `getDependentTokens` also lists drafts and previews, which show a token as it no longer is.
 */
export function tokensOf(actor: Actor): TokenDocument[] {
  if (actor.token) return [actor.token];
  return worldTokens().filter(({ actorLink, actorId }) => actorLink && actorId === actor.id);
}
