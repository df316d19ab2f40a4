/** Sends one upkeep request, on a socket of its own. */
import { decode, encode } from "@msgpack/msgpack";
import { type Outage, outageOf, PROTOCOL } from "./link";
import { type Pairing, socketAddress } from "./pairing";
import type { Done, Progress, Received, Sent } from "./protocol";

const PART_BYTES = 1 << 19;

export type UpkeepRequest = Sent["upkeep"];
/** `file` is what the service sent on the way, such as an export. */
export type UpkeepAnswer = { done: Done; file: Blob } | { refusal: string } | { outage: Outage };

export function askUpkeep(
  pairing: Pairing,
  request: UpkeepRequest,
  { upload, onProgress }: { upload?: Blob; onProgress?: (progress: Progress) => void } = {},
): Promise<UpkeepAnswer> {
  const socket = new WebSocket(socketAddress(pairing));
  const send = (message: object) => socket.send(encode(message, { ignoreUndefined: true }).slice());
  const parts: Blob[] = [];
  let sent = 0;
  // The service reports each part's arrival, so only one at a time is in memory.
  const sendPart = () => {
    if (upload && sent < upload.size) socket.send(upload.slice(sent, sent + PART_BYTES));
    sent += PART_BYTES;
  };
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    send({ type: "hello", protocol: PROTOCOL, token: pairing.token, role: "upkeep" });
    send(request);
  };
  return new Promise((resolve) => {
    socket.onclose = ({ code }) => resolve({ outage: outageOf(code) });
    socket.onmessage = ({ data }) => {
      const reply = decode(data) as Received["upkeep"];
      if (reply.type === "done") resolve({ done: reply, file: new Blob(parts) });
      else if (reply.type === "error") resolve({ refusal: reply.message });
      else if (reply.type === "part") parts.push(new Blob([reply.data]));
      else {
        onProgress?.(reply);
        sendPart();
      }
    };
  });
}
