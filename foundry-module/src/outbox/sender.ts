import { type ServiceClient, ServiceError, type Signature } from "../client/client";
import type { Command } from "../client/protocol";
import { randomId } from "../client/random-id";
import type { Step } from "../client/types";

const RETRY_MS = 2_000;

export type Envelope = Signature & Pick<Command, "joins" | "receipts">;

/** Steps that stand or fall together. */
export interface Parcel {
  steps: Step[];
  /** The service skips the steps if it has had this before. */
  receipt?: string;
  /** Called once, when the service has stored the steps or turned them down. */
  settle(refusal?: string): void;
  /** Called instead if the fault is the service's own, and the steps should be kept. */
  fail?(cause: string): void;
  /** Whether it must not go after all, because one before it failed. */
  isHeldUp?(): boolean;
}

/** Takes parcels to the service, so that a bad one holds up no other and a good one is not lost. */
export class Courier {
  constructor(
    private readonly client: ServiceClient,
    private readonly ended: AbortSignal,
  ) {}

  /** Resolves with parcels unsettled only if they failed, or the lease has been lost. */
  async deliver(parcels: Parcel[], envelope: Envelope = {}): Promise<void> {
    while (!this.ended.aborted) {
      try {
        await this.#send(parcels, { id: randomId(), ...envelope });
        return;
      } catch (error) {
        if (!(error instanceof ServiceError)) throw error;
        if (this.ended.aborted || error.code === "offline") return;
        if (error.code !== "storage") return this.#isolate(parcels, envelope, error);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  async #send(parcels: Parcel[], envelope: Envelope): Promise<void> {
    const steps = parcels.flatMap((parcel) => parcel.steps);
    const receipts = parcels.flatMap((parcel) => parcel.steps.map(() => parcel.receipt ?? null));
    const settle = () => {
      for (const parcel of parcels) parcel.settle();
    };
    if (steps.length === 0) return settle();
    // Settled as the result is announced, so that the paint which it starts clears these hits too.
    const stopListening = this.client.on("changes", ({ changes }) => {
      const isAnswer = changes.type === "result" && changes.id === envelope.id;
      if (isAnswer && !this.ended.aborted) settle();
    });
    const addressed: Envelope = { ...envelope, receipts };
    await this.client.command(steps, addressed).finally(stopListening);
  }

  async #isolate(parcels: Parcel[], envelope: Envelope, error: ServiceError): Promise<void> {
    const [only] = parcels;
    if (only && parcels.length === 1) {
      return error.code === "internal" && only.fail
        ? only.fail(error.message)
        : only.settle(error.message);
    }
    for (const parcel of parcels) if (!parcel.isHeldUp?.()) await this.deliver([parcel], envelope);
  }
}
