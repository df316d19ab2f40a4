import { type ServiceClient, ServiceError, type Signature } from "../client/client";
import type { Result } from "../client/protocol";
import { randomId } from "../client/random-id";
import type { Changes, Revision, Step } from "../client/types";

const RETRY_MS = 2_000;

/** Steps that the service takes or refuses together. */
export interface StepGroup {
  steps: Step[];
  /** The creature to paint once they are answered. */
  creatureId?: string;
  /** The service skips the steps if it has had this before. */
  receipt?: string;
  /** Called once, when the service has stored the steps or refused them. */
  answered?(refusal?: string): void;
  /** Called instead if the fault is the service's own, and the steps should be kept. */
  failed?(cause: string): void;
  /** Whether it must not be sent after all, because a group before it failed. */
  isHeldUp?(): boolean;
}

/** The contents of one command. */
export interface Batch {
  groups: StepGroup[];
  signature?: Signature;
}

/** The sheets, hits and turns that the service lacks. Only the tab with the lease has a backlog. */
export interface Backlog {
  ended: AbortSignal;
  next(): Batch | undefined;
}

/** The creatures whose steps were just answered, and the journal's entry unless they were refused. */
export interface Answer {
  creatureIds: string[];
  changes?: Changes;
  repeat?: boolean;
}

/**
 * Every command from Foundry goes through here, one at a time. The backlog goes first, so that
 * what a GM asks for never overtakes a hit or a turn that came before it.
 */
export class CommandSender {
  backlog: Backlog | null = null;
  readonly #requests: { send(): Promise<void>; reject(error: ServiceError): void }[] = [];
  #sent: { id: string; groups: StepGroup[]; ended: AbortSignal } | null = null;
  #isRunning = false;

  /** `onAnswer` also hears of entries that this tab did not send. */
  constructor(
    private readonly client: ServiceClient,
    private readonly onAnswer: (answer: Answer) => void,
  ) {
    client.on("connection", (connection) => connection === "online" || this.cancel());
    client.on("changes", ({ changes, repeat }) => {
      const sent = this.#sent;
      const answersOurs =
        changes.type === "result" && changes.id === sent?.id && !sent.ended.aborted;
      onAnswer({ creatureIds: answersOurs ? markAnswered(sent.groups) : [], changes, repeat });
    });
  }

  command(steps: Step[], signature?: Signature): Promise<Result> {
    return this.#enqueue(() => this.client.command(steps, signature));
  }

  revise(revision: Revision): Promise<Result> {
    return this.#enqueue(() => this.client.revise(revision));
  }

  /** Resolves when the service has had all that came before, as far as it can be sent. */
  flush(): Promise<void> {
    return this.#enqueue(async () => {});
  }

  /** Rejects the requests that are waiting their turn. The backlog is kept. */
  cancel(error = new ServiceError("offline")): void {
    for (const { reject } of this.#requests.splice(0)) reject(error);
  }

  /** Starts a microtask later, so that one update of several actors makes one command. */
  wake(): void {
    if (this.#isRunning) return;
    this.#isRunning = true;
    queueMicrotask(() => void this.#run());
  }

  #enqueue<Reply>(request: () => Promise<Reply>): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.client.connection !== "online") throw new ServiceError("offline");
      this.#requests.push({ send: () => request().then(resolve, reject), reject });
      this.wake();
    });
  }

  async #run(): Promise<void> {
    try {
      for (let job = this.#sendNext(); job; job = this.#sendNext()) await job;
    } finally {
      this.#isRunning = false;
    }
  }

  #sendNext(): Promise<void> | undefined {
    const { backlog } = this;
    const batch = backlog && !backlog.ended.aborted && backlog.next();
    return batch ? this.#deliver(batch, backlog.ended) : this.#requests.shift()?.send();
  }

  /** Tries again for as long as the service cannot save. */
  async #deliver(batch: Batch, ended: AbortSignal): Promise<void> {
    while (!ended.aborted) {
      try {
        return await this.#send(batch, ended);
      } catch (error) {
        if (!(error instanceof ServiceError)) throw error;
        if (ended.aborted || error.code === "offline") return;
        if (error.code !== "storage") return this.#isolate(batch, ended, error);
        this.cancel(error);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  async #send({ groups, signature }: Batch, ended: AbortSignal): Promise<void> {
    const steps = groups.flatMap((group) => group.steps);
    if (steps.length === 0) return this.onAnswer({ creatureIds: markAnswered(groups) });
    const receipts = groups.flatMap((group) => group.steps.map(() => group.receipt ?? null));
    const id = signature?.id ?? randomId();
    this.#sent = { id, groups, ended };
    await this.client.command(steps, { ...signature, id, receipts });
  }

  /** Sends the groups of a refused command one by one, so that a bad one holds up no other. */
  async #isolate({ groups, signature }: Batch, ended: AbortSignal, error: ServiceError) {
    const [first] = groups;
    if (groups.length > 1) {
      for (const group of groups) {
        if (!group.isHeldUp?.()) await this.#deliver({ groups: [group], signature }, ended);
      }
    } else if (error.code === "internal" && first?.failed) first.failed(error.message);
    else this.onAnswer({ creatureIds: markAnswered(groups, error.message) });
  }
}

function markAnswered(groups: StepGroup[], refusal?: string): string[] {
  for (const group of groups) group.answered?.(refusal);
  return groups.flatMap(({ creatureId }) => creatureId ?? []);
}
