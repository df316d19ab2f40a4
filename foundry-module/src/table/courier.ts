import { type ServiceClient, ServiceError, type Signature } from "../service/client";
import type { Command } from "../service/protocol";
import { randomId } from "../service/random-id";
import type { Step } from "../service/types";

const RETRY_MS = 2_000;

export type Envelope = Signature & Pick<Command, "joins" | "receipts">;

/** Steps that stand or fall together. */
export interface Parcel {
  steps: Step[];
  /** The service skips the steps if it has had this before. */
  receipt?: string;
  /** Called once, when the service has stored the steps or turned them down. */
  settle(refusal?: string): void;
}

/** Takes parcels to the service, so that a bad one holds up no other and a good one is not lost. */
export class Courier {
  #diskFailing = false;

  constructor(
    private readonly client: ServiceClient,
    private readonly ended: AbortSignal,
    private readonly onDiskFailure: (cause: string) => void,
  ) {}

  /** Resolves with parcels unsettled only if the lease has been lost. */
  async deliver(parcels: Parcel[], envelope: Envelope = {}): Promise<void> {
    while (!this.ended.aborted) {
      try {
        await this.#send(parcels, { id: randomId(), ...envelope });
        this.#diskFailing = false;
        return;
      } catch (error) {
        if (!(error instanceof ServiceError)) throw error;
        if (this.ended.aborted || error.code === "offline") return;
        if (error.code !== "storage") return this.#isolate(parcels, envelope, error.message);
        if (!this.#diskFailing) this.onDiskFailure(error.message);
        this.#diskFailing = true;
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

  async #isolate(parcels: Parcel[], envelope: Envelope, refusal: string): Promise<void> {
    if (parcels.length === 1) return parcels[0]?.settle(refusal);
    for (const parcel of parcels) await this.deliver([parcel], envelope);
  }
}
