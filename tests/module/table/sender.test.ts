import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { type ServiceClient, ServiceError } from "../../../foundry-module/src/client/client";
import { type Batch, CommandSender } from "../../../foundry-module/src/outbox/sender";

/** A sender with these batches in its backlog, whose client answers only when it is told to. */
function senderWith(...batches: Batch[]) {
  const listeners: Record<string, (payload: unknown) => void> = {};
  const sent: { steps: string; succeed(): void; fail(code: ServiceError["code"]): void }[] = [];
  const log: string[] = [];
  const client = {
    connection: "online",
    on: (name: string, listener: () => void) => Object.assign(listeners, { [name]: listener }),
    command: (steps: { do: string }[], { id = "" } = {}) =>
      new Promise((resolve, reject) => {
        const succeed = () => {
          listeners.changes?.({ changes: { type: "result", id } });
          resolve(id);
        };
        const fail = (code: ServiceError["code"]) => reject(new ServiceError(code, code));
        sent.push({ steps: steps.map((step) => step.do).join(), succeed, fail });
      }),
  };
  const sender = new CommandSender(client as unknown as ServiceClient, ({ creatureIds }) =>
    log.push(`paint ${creatureIds}`),
  );
  const lease = new AbortController();
  sender.backlog = { ended: lease.signal, next: () => batches.shift() };
  const answer = async (code?: ServiceError["code"]) => {
    await settled();
    if (code) sent.at(-1)?.fail(code);
    else sent.at(-1)?.succeed();
    await settled();
  };
  return { sender, answer, log, lease, listeners, order: () => sent.map(({ steps }) => steps) };
}

const group = (name: string, answered?: (refusal?: string) => void) => ({
  steps: [{ do: name }],
  creatureId: name,
  answered,
});

test("a GM's command waits for the hits before it, and one command is out at a time", async () => {
  const { sender, answer, order } = senderWith({ groups: [group("a")] }, { groups: [group("b")] });
  const result = sender.command([{ do: "gm" }], { id: "mine" });
  await settled();
  assert.deepEqual(order(), ["a"]);
  for (const _ of "abc") await answer();
  assert.deepEqual([order(), await result], [["a", "b", "gm"], "mine"]);
});

test("a hit is marked as answered before it is painted, and a refused one blocks no other", async () => {
  const note = (refusal = "stored") => void table.log.push(refusal);
  const table = senderWith({ groups: [group("bad", note), group("good", note)] });
  table.sender.wake();
  for (const code of ["invalid", "invalid", undefined] as const) await table.answer(code);
  assert.deepEqual(table.order(), ["bad,good", "bad", "good"]);
  assert.deepEqual(table.log, ["invalid", "paint bad", "stored", "paint good"]);
});

test("a command behind a hit is refused when the service is lost or cannot save", async () => {
  const { sender, answer, lease, listeners, order } = senderWith({ groups: [group("a")] });
  const lost = assert.rejects(sender.command([{ do: "first" }]), { code: "offline" });
  await settled();
  listeners.connection?.("unreachable");
  const unsaved = assert.rejects(sender.command([{ do: "second" }]), { code: "storage" });
  await answer("storage");
  lease.abort();
  await Promise.all([lost, unsaved]);
  assert.deepEqual(order(), ["a"]);
});
