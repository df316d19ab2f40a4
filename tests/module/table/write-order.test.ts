import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { inTurn } from "../../../foundry-module/src/foundry/write-order";

test("writes to one actor take turns, as do a sidebar actor's and its tokens'", async () => {
  const started: string[] = [];
  const finishes: (() => void)[] = [];
  const write = (uuid: string) =>
    inTurn({ uuid, id: "goblin", isToken: uuid !== "sidebar" } as Actor, () => {
      started.push(uuid);
      return new Promise<void>((finish) => finishes.push(finish));
    });
  for (const uuid of ["first", "second", "first", "sidebar"]) void write(uuid);

  const rounds: string[] = [];
  while (rounds.length < 3) {
    await setImmediate();
    rounds.push(started.splice(0).join(" and "));
    for (const finish of finishes.splice(0)) finish();
  }
  assert.deepEqual(rounds.sort(), ["first", "first and second", "sidebar"]);
});
