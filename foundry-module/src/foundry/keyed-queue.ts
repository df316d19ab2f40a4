/** Runs one job at a time for each key. A new job is dropped if one is already waiting. */
export class KeyedQueue {
  readonly #last = new Map<string, Promise<void>>();
  readonly #waiting = new Set<string>();

  run(key: string, job: () => Promise<void>): Promise<void> {
    const last = this.#last.get(key);
    if (last && this.#waiting.has(key)) return last;
    this.#waiting.add(key);
    const begin = () => {
      this.#waiting.delete(key);
      return job();
    };
    const next = Promise.resolve(last).then(begin, begin);
    this.#last.set(key, next);
    return next;
  }

  idle(): Promise<unknown> {
    return Promise.allSettled(this.#last.values());
  }
}
