import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { lookUp } from "../../../foundry-module/src/words";
import { birthright } from "../manifests";

const SOURCE = "foundry-module/src";
/** Some keys in the source name a family, such as a title with its advice. */
const FAMILY_MEMBERS = ["", ".title", ".label", ".rounds"];

test("every key that the source spells out is in the catalogue, or in a ruleset's", () => {
  const source = readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".ts"))
    .map((name) => readFileSync(`${SOURCE}/${name}`, "utf8"))
    .join("");
  const keys =
    source.match(/(?<=")(panel|page|wait|view|list|chance)\.[\w.-]+(?=")|(?<=say\(")[^"]+/g) ?? [];
  assert.ok(keys.length > 0);
  const isWorded = (key: string) =>
    key in birthright.words || FAMILY_MEMBERS.some((member) => lookUp(key + member));
  assert.deepEqual(
    keys.filter((key) => !isWorded(key)),
    [],
  );
});
