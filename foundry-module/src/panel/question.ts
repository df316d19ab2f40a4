import { type Session, sayFailure } from "./session";

export interface Answer<Value> {
  value?: Value;
  failure?: string;
  /** False while `value` answers an earlier question, or an earlier state of the world. */
  current: boolean;
}

/** A query that is asked again whenever it or the world changes, one request at a time. */
export class Question<Value> {
  #answered: { key: string; topic: string; value?: Value; failure?: string } | null = null;
  #asking = false;

  constructor(readonly session: Session) {}

  /** An old answer is given, as not `current`, only if it is on the same `topic`. */
  about(topic: unknown, ask: () => Promise<Value>): Answer<Value> {
    const { client, world } = this.session;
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
    this.session.change(() => (this.#answered = { key, topic, ...outcome }));
  }
}
