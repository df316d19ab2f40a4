/**
 * A few small facts that this browser keeps for this world. They are in `localStorage`, whose
 * writes cost a hit next to nothing and outlive a tab that closes the moment after.
 */
export class Memory<Value> {
  readonly #values = new Map<string, Value>();
  #prefix?: string;

  constructor(readonly name: string) {}

  /** Without this, as on a player's client, it lasts only as long as the page. */
  load(): void {
    this.#prefix = `bleedout/${game.world.id}/${this.name}/`;
    for (const [key, text] of Object.entries(localStorage)) {
      if (key.startsWith(this.#prefix))
        this.#values.set(key.slice(this.#prefix.length), JSON.parse(text));
    }
  }

  get(key: string): Value | undefined {
    return this.#values.get(key);
  }

  set(key: string, value: Value): void {
    this.#values.set(key, value);
    if (this.#prefix) localStorage.setItem(this.#prefix + key, JSON.stringify(value));
  }

  delete(key: string): void {
    if (this.#values.delete(key) && this.#prefix) localStorage.removeItem(this.#prefix + key);
  }

  keepOnly(isWanted: (key: string) => boolean): void {
    for (const key of this.#values.keys()) if (!isWanted(key)) this.delete(key);
  }
}
