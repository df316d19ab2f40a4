import { logFault } from "../common/hooks.js";
import { reviveOperator } from "../common/operators.js";

const socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket${location.search}`);
const pending = new Map();
const early = [];
const greeting = Promise.withResolvers();
let handle = (message) => early.push(message);
let lastId = 0;

/** The whole world, as the server sends it to a browser that joins. */
export const world = greeting.promise;

socket.addEventListener("message", ({ data }) => {
  const message = JSON.parse(data, reviveOperator);
  const asker = pending.get(message.id);
  pending.delete(message.id);
  if (message.type === "world") greeting.resolve(message);
  else if (message.type === "pong") asker.resolve();
  else if (message.type === "roll call") socket.send(JSON.stringify({ type: "present" }));
  else if (message.type === "refusal") {
    logFault(`The server refused: ${message.reason}`);
    ui.notifications.error(message.reason);
    asker.reject(new Error(message.reason));
  } else {
    const result = handle(message);
    asker?.resolve(result);
  }
});

/** What arrived while the game was starting is handled first. */
export function listen(handler) {
  handle = handler;
  for (const message of early.splice(0)) handler(message);
}

export function request(message) {
  const asker = Promise.withResolvers();
  pending.set(++lastId, asker);
  socket.send(JSON.stringify({ ...message, id: lastId }));
  return asker.promise;
}
