// Runs the module's unit tests in Node, which cannot import TypeScript until esbuild has bundled it.
// Arguments choose the files whose paths contain one of them.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const root = join(here, "..", "..");

const listFiles = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));

const wanted = process.argv.slice(2);
const tests = listFiles(here, ".test.ts").filter(
  (path) => wanted.length === 0 || wanted.some((part) => path.slice(here.length).includes(part)),
);
if (tests.length === 0) throw new Error(`No test file matches: ${wanted.join(" ")}`);

const catalogues = [
  ...listFiles(join(root, "foundry-module", "lang", "en"), ".json"),
  join(root, "rules", "bleedout_rules", "core", "words.json"),
].map((path) => JSON.parse(readFileSync(path, "utf8")));
const catalogue = JSON.stringify(Object.assign({}, ...catalogues));

const PRINT_MANIFESTS = `
import json
from bleedout_rules import RULESETS
print(json.dumps({name: each.manifest.model_dump(mode="json") for name, each in RULESETS.items()}))
`;
const manifests = execFileSync("python", ["-c", PRINT_MANIFESTS], { encoding: "utf8" });

const outdir = mkdtempSync(join(tmpdir(), "bleedout-unit-"));
try {
  await build({
    entryPoints: tests,
    outdir,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    platform: "node",
    format: "esm",
    sourcemap: true,
    logLevel: "warning",
    inject: [join(here, "prelude.ts")],
    define: {
      CATALOGUE_JSON: JSON.stringify(catalogue),
      MANIFESTS_JSON: JSON.stringify(manifests),
    },
  });
  const options = ["--enable-source-maps", "--test", "--test-reporter=spec"];
  const run = spawnSync(process.execPath, [...options, ...listFiles(outdir, ".mjs")], {
    stdio: "inherit",
  });
  process.exitCode = run.status ?? 1;
} finally {
  rmSync(outdir, { recursive: true });
}
