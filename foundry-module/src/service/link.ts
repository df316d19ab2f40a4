import { decode, encode } from "@msgpack/msgpack";
import ReconnectingSocket from "partysocket/ws";
import { type Pairing, socketAddress } from "./pairing";
import type { Hello, Sent } from "./protocol";
import { Signals } from "./signals";
import type { Reply } from "./types";

const PROTOCOL = 1;
const HEARTBEAT_MS = 10_000;

/** Why there is no connection. A browser's own block looks the same as `unreachable`. */
export type Outage = "unreachable" | "wrong-token" | "other-version" | "unreadable" | "refused";
export type Greeting = Omit<Hello, "type" | "protocol" | "token">;

const OUTAGES: Record<number, Outage> = {
  4400: "refused",
  4401: "wrong-token",
  4426: "other-version",
  4429: "refused",
  4500: "unreadable",
};

/** The socket: says hello, retries silently, and notices when it has gone half-open. */
export class Link extends Signals<{ reply: Reply; down: { outage: Outage; reason: string } }> {
  readonly #socket: ReconnectingSocket;
  readonly #heartbeat: number;
  #unansweredBeats = 0;

  constructor(pairing: Pairing, greeting: Greeting) {
    super();
    this.#socket = new ReconnectingSocket(socketAddress(pairing), undefined, {
      minReconnectionDelay: 500,
      maxReconnectionDelay: 4_000,
      maxEnqueuedMessages: 0,
    });
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => {
      this.#unansweredBeats = 0;
      this.send({ type: "hello", protocol: PROTOCOL, token: pairing.token, ...greeting });
    };
    this.#socket.onmessage = ({ data }) => {
      this.#unansweredBeats = 0;
      this.emit("reply", decode(data) as Reply);
    };
    this.#socket.onerror = () => this.emit("down", { outage: "unreachable", reason: "" });
    this.#socket.onclose = ({ code, reason }) => {
      const outage = OUTAGES[code] ?? "unreachable";
      // Trying a wrong token again cannot help, and the service counts failed tries.
      if (outage === "wrong-token") this.close();
      this.emit("down", { outage, reason });
    };
    this.#heartbeat = window.setInterval(() => this.#beat(), HEARTBEAT_MS);
  }

  send(message: Sent["request"]): void {
    this.#socket.send(encode(message, { ignoreUndefined: true }).slice());
  }

  close(): void {
    clearInterval(this.#heartbeat);
    this.#socket.close();
  }

  #beat(): void {
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    this.#unansweredBeats += 1;
    if (this.#unansweredBeats > 2) this.#socket.reconnect();
    else this.send({ type: "ping", id: "heartbeat" });
  }
}

/** The worlds that a service holds. Rejects with the `Outage`. */
export function listWorlds(
  pairing: Pairing,
): Promise<Extract<Reply, { type: "worlds" }>["worlds"]> {
  const link = new Link(pairing, {});
  return new Promise<Extract<Reply, { type: "worlds" }>["worlds"]>((resolve, reject) => {
    link.on("reply", (reply) => reply.type === "worlds" && resolve(reply.worlds));
    link.on("down", ({ outage }) => reject(outage));
  }).finally(() => link.close());
}
