// Checks that the module's imports, type-only ones too, point down its layers and form no cycle.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { fileURLToPath } from "node:url";

/** Lowest first. A folder may import from the rows above its own, and not from its own row. */
const LAYERS = [
  ["client"],
  ["words"],
  ["widgets"],
  ["foundry"],
  ["sheets"],
  ["systems"],
  ["actors"],
  ["outbox"],
  ["capture", "reconcile"],
  ["apply"],
  ["table", "panel"],
  ["other-modules"],
  ["setup", "page"],
  ["windows"],
  ["macros"],
  ["treat"],
  ["chat", "dock", "hud", "items"],
  ["main"],
];
/** These also run on the service's own page, where there is no Foundry. */
const WITHOUT_FOUNDRY = ["client", "words", "widgets", "panel", "page"];

const source = process.argv[2] ?? fileURLToPath(new URL("src", import.meta.url));
const files = readdirSync(source, { recursive: true })
  .sort()
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => file.endsWith(".ts"));
const folderOf = (file) => file.split(/[/.]/)[0];
const rowOf = (file) => LAYERS.findIndex((row) => row.includes(folderOf(file)));

function importsOf(file) {
  const found = readFileSync(join(source, file), "utf8").matchAll(
    /(?:from |import[ (])"(\.[^"]*)"/g,
  );
  return [...found].flatMap(([, path]) => {
    const base = posix.join(posix.dirname(file), path);
    return [`${base}.ts`, `${base}/index.ts`].find((it) => existsSync(join(source, it))) ?? [];
  });
}

function mayImport(file, other) {
  const [from, to] = [folderOf(file), folderOf(other)];
  if (WITHOUT_FOUNDRY.includes(from) && !WITHOUT_FOUNDRY.includes(to)) return false;
  return from === to || rowOf(other) < rowOf(file);
}

const faults = [];
const visited = new Set();
function visit(file, path) {
  if (path.includes(file)) {
    faults.push(`Cycle: ${[...path.slice(path.indexOf(file)), file].join(" -> ")}`);
  }
  if (visited.has(file)) return;
  visited.add(file);
  if (rowOf(file) < 0) faults.push(`${file} is in no layer.`);
  for (const other of importsOf(file)) {
    if (!mayImport(file, other)) faults.push(`${file} may not import ${other}.`);
    visit(other, [...path, file]);
  }
}

for (const file of files) visit(file, []);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
