// Builds the Foundry module and the panel's page into the Python package, which ships and serves them.
import { existsSync } from "node:fs";
import { cp, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const source = fileURLToPath(new URL(".", import.meta.url));
const root = join(source, "..");
const rules = join(root, "rules", "bleedout_rules");
const built = join(root, "bridge", "bleedout_bridge", "built");

const readJson = async (path) => JSON.parse(await readFile(path, "utf8"));
const writeJson = (path, value) => writeFile(path, `${JSON.stringify(value, null, 2)}\n`);

/** The module's strings and those that all rulesets share. A ruleset's own come in its manifest. */
async function english() {
  const folder = join(source, "lang", "en");
  const own = (await readdir(folder)).sort().map((name) => join(folder, name));
  const files = [...own, join(rules, "core", "words.json")];
  const entries = (await Promise.all(files.map(readJson))).flatMap(Object.entries);
  return Object.fromEntries(entries.map(([key, text]) => [`BLEEDOUT.${key}`, text]));
}

/** What the module knows of rulesets before it has reached the service, which may have more. */
async function builtIn() {
  const wordsOf = (name) => join(rules, name, "words.json");
  const installed = await readFile(join(rules, "installed.py"), "utf8");
  const names = installed
    .match(/^BUILT_IN = \(([^)]+)\)/m)[1]
    .toLowerCase()
    .match(/\w+/g);
  // The first is the default. As in the library, its words win where two rulesets share a key.
  const catalogues = await Promise.all(names.map(wordsOf).map(readJson));
  const words = Object.assign({}, ...catalogues.toReversed());
  const common = await readJson(wordsOf("core"));
  const rulesets = await Promise.all(
    names.map((name, place) => summary(name, { ...common, ...catalogues[place] })),
  );
  return { BUILT_IN_RULESETS: JSON.stringify(rulesets), BUILT_IN_WORDS: JSON.stringify(words) };
}

/** As the service would give it. A built-in preset states `minions` if its ruleset has that option. */
async function summary(name, words) {
  const file = join(rules, name, "presets.json");
  const listed = { as_written: {}, ...(existsSync(file) && (await readJson(file))) };
  const presets = Object.entries(listed).map(([preset, fields]) => ({
    name: preset,
    title: words[`preset.${preset}`],
    about: words[`about.preset.${preset}`],
    options: {},
    suits: {},
    minions: null,
    ...fields,
  }));
  return { name, title: words[`ruleset.${name}`], about: words[`about.${name}`], presets };
}

const project = await readFile(join(root, "pyproject.toml"), "utf8");
const [, version] = project.match(/^version = "(.+)"/m);
const strings = await english();

async function bundle(folder, entryPoints) {
  await mkdir(join(built, folder, "lang"), { recursive: true });
  await writeJson(join(built, folder, "lang", "en.json"), strings);
  await build({
    absWorkingDir: source,
    entryPoints,
    outdir: join(built, folder),
    bundle: true,
    format: "esm",
    target: "es2022",
    define: await builtIn(),
    minifySyntax: true,
    logLevel: "warning",
  });
}

await rm(built, { recursive: true, force: true });
await bundle("module", [
  { in: "src/main.ts", out: "bleedout" },
  { in: "styles/module.css", out: "bleedout" },
]);
await bundle("page", [
  { in: "src/page/main.ts", out: "page" },
  { in: "styles/page.css", out: "page" },
]);
await writeJson(join(built, "module", "module.json"), {
  ...(await readJson(join(source, "module.json"))),
  version,
});
await cp(join(root, "LICENSE"), join(built, "module", "LICENSE"));
await cp(join(source, "src", "page", "index.html"), join(built, "page", "index.html"));
const iconFolders = (await readdir(rules)).map((folder) => join(rules, folder, "icons"));
for (const icons of iconFolders.filter(existsSync)) {
  await cp(icons, join(built, "module", "icons"), { recursive: true });
}
await cp(join(source, "src", "page", "icon.svg"), join(built, "page", "icon.svg"));
