/** Runs the jobs of each lane one at a time. A job that has not begun stands for any that follow. */
export class Lanes {
  readonly #last = new Map<string, Promise<void>>();
  readonly #notBegun = new Set<string>();

  run(lane: string, job: () => Promise<void>): Promise<void> {
    const last = this.#last.get(lane);
    if (last && this.#notBegun.has(lane)) return last;
    this.#notBegun.add(lane);
    const begin = () => {
      this.#notBegun.delete(lane);
      return job();
    };
    const next = Promise.resolve(last).then(begin, begin);
    this.#last.set(lane, next);
    return next;
  }

  idle(): Promise<unknown> {
    return Promise.allSettled(this.#last.values());
  }
}
