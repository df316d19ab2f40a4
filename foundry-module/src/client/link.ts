import { decode, encode } from "@msgpack/msgpack";
import ReconnectingSocket from "partysocket/ws";
import { type Pairing, socketAddress } from "./pairing";
import type { Hello, Sent, Worlds } from "./protocol";
import { Signals } from "./signals";
import type { Reply } from "./types";

export const PROTOCOL = 1;
const PING_WHEN_IDLE_MS = 5_000;
const OVERDUE_MS = 5_000;
/** An overdue answer may be a long job's, so the socket is kept this much longer. */
const RECONNECT_WHEN_OVERDUE_MS = 20_000;
/** The reason with which partysocket closes a socket that took too long to open. */
const TIMED_OUT = "timeout";

/** Why there is no connection. A browser's own block looks the same as `unreachable`. */
export type Outage =
  "unreachable" | "unresponsive" | "wrong-token" | "other-version" | "unreadable" | "refused";
export type Greeting = Omit<Hello, "type" | "protocol" | "token">;

const OUTAGES: Record<number, Outage> = {
  4400: "refused",
  4401: "wrong-token",
  4426: "other-version",
  4429: "refused",
  4500: "unreadable",
};

export const outageOf = (closeCode: number): Outage => OUTAGES[closeCode] ?? "unreachable";

/** The socket: says hello, retries silently, and notices when the service stops answering. */
export class Link extends Signals<{
  reply: Reply;
  /** The socket is open, and an answer is late. The next `reply` or `down` ends that. */
  overdue: undefined;
  down: { outage: Outage; reason: string };
}> {
  readonly #socket: ReconnectingSocket;
  #answer: "received" | "awaited" | "overdue" = "received";
  #timer = 0;

  constructor(pairing: Pairing, greeting: Greeting) {
    super();
    this.#socket = new ReconnectingSocket(socketAddress(pairing), undefined, {
      minReconnectionDelay: 500,
      maxReconnectionDelay: 4_000,
      maxEnqueuedMessages: 0,
    });
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => {
      this.#answer = "received";
      this.send({ type: "hello", protocol: PROTOCOL, token: pairing.token, ...greeting });
    };
    this.#socket.onmessage = ({ data }) => {
      this.#answer = "received";
      this.#setTimer(PING_WHEN_IDLE_MS, () => this.send({ type: "ping", id: "heartbeat" }));
      this.emit("reply", decode(data) as Reply);
    };
    this.#socket.onerror = ({ message }) => {
      if (message !== "TIMEOUT") this.#down("unreachable");
    };
    this.#socket.onclose = ({ code, reason }) => {
      if (reason !== TIMED_OUT) this.#down(outageOf(code), reason);
      else this.#down(this.#answer === "overdue" ? "unresponsive" : "unreachable");
    };
  }

  send(message: Sent["request"]): void {
    this.#socket.send(encode(message, { ignoreUndefined: true }).slice());
    if (this.#answer !== "received") return;
    this.#answer = "awaited";
    this.#setTimer(OVERDUE_MS, () => {
      this.#answer = "overdue";
      this.#setTimer(RECONNECT_WHEN_OVERDUE_MS, () => this.#socket.reconnect(1000, TIMED_OUT));
      this.emit("overdue", undefined);
    });
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#socket.close();
  }

  /**
   * In a hidden tab, browsers run an interval or a long chain of timers only once a minute. These
   * chains start afresh with each message, and stay short enough to run on time.
   */
  #setTimer(milliseconds: number, then: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(then, milliseconds);
  }

  #down(outage: Outage, reason = ""): void {
    clearTimeout(this.#timer);
    if (outage !== "unresponsive") this.#answer = "received";
    // Trying a wrong token again cannot help.
    if (outage === "wrong-token") this.close();
    this.emit("down", { outage, reason });
  }
}

/** The worlds and rulesets that a service has. Rejects with the `Outage`. */
export function listWorlds(pairing: Pairing): Promise<Worlds> {
  const link = new Link(pairing, {});
  return new Promise<Worlds>((resolve, reject) => {
    link.on("reply", (reply) => reply.type === "worlds" && resolve(reply));
    link.on("overdue", () => reject("unresponsive" satisfies Outage));
    link.on("down", ({ outage }) => reject(outage));
  }).finally(() => link.close());
}
