import { type PanelContext, sayFailure } from "./context";

export interface Cached<Value> {
  value?: Value;
  failure?: string;
  /** False while `value` is from before the latest change to the world. */
  current: boolean;
}

/** A query that is asked again whenever it or the world changes, one request at a time. */
export class CachedQuery<Value> {
  #answered: { key: string; topic: string; value?: Value; failure?: string } | null = null;
  #asking = false;

  constructor(readonly panel: PanelContext) {}

  /** Until the new answer comes, the last one is returned if it was on the same `topic`. */
  get(topic: unknown, ask: () => Promise<Value>): Cached<Value> {
    const { client, world } = this.panel;
    const subject = JSON.stringify(topic);
    const key = `${world.instance} ${client.seq} ${subject}`;
    const current = this.#answered?.key === key;
    if (!current && !this.#asking && client.connection === "online") this.#ask(key, subject, ask);
    return this.#answered?.topic === subject ? { ...this.#answered, current } : { current };
  }

  async #ask(key: string, topic: string, ask: () => Promise<Value>): Promise<void> {
    this.#asking = true;
    const outcome = await ask().then(
      (value) => ({ value }),
      (error) => ({ failure: sayFailure(error) }),
    );
    this.#asking = false;
    this.panel.update(() => (this.#answered = { key, topic, ...outcome }));
  }
}
