import { createStore, del, entries, set, type UseStore } from "idb-keyval";

/** A map that this browser keeps for this world. Reads are immediate; writes follow, in order. */
export class Memory<Value> {
  readonly #values = new Map<string, Value>();
  #store?: UseStore;

  constructor(readonly name: string) {}

  async load(): Promise<void> {
    this.#store = createStore(`bleedout/${game.world.id}/${this.name}`, "values");
    for (const [key, value] of await entries<string, Value>(this.#store)) {
      if (!this.#values.has(key)) this.#values.set(key, value);
    }
  }

  /** In the order of their keys as loaded, then in the order set. */
  values(): MapIterator<Value> {
    return this.#values.values();
  }

  get(key: string): Value | undefined {
    return this.#values.get(key);
  }

  set(key: string, value: Value): void {
    this.#values.set(key, value);
    if (this.#store) void set(key, value, this.#store);
  }

  delete(key: string): void {
    if (this.#values.delete(key) && this.#store) void del(key, this.#store);
  }

  keepOnly(isWanted: (key: string) => boolean): void {
    for (const key of this.#values.keys()) if (!isWanted(key)) this.delete(key);
  }
}
