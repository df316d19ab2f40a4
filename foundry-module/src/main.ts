import { registerSwitchedOff } from "./foundry/switched-off";
import { installUi } from "./screens";
import { registerPaths } from "./systems/generic/paths";
import { Table } from "./table/table";
import { useCatalogue, useRulesetWords } from "./words";

/** Filled in by the build. */
declare const BUILT_IN_WORDS: Record<string, string>;

Hooks.once("init", () => {
  useCatalogue((key) => (game.i18n.has(key) ? game.i18n.localize(key) : undefined));
  const table = new Table();
  useRulesetWords(() => table.manifest?.words, BUILT_IN_WORDS);
  registerPaths();
  registerSwitchedOff();
  installUi(table);
});
