import { registerSwitchedOff } from "./foundry/switched-off";
import { installUi } from "./screens";
import { registerPaths } from "./systems/generic/paths";
import { Table } from "./table/table";
import { useCatalogue, useRulesetWords } from "./words";

Hooks.once("init", () => {
  useCatalogue((key) => (game.i18n.has(key) ? game.i18n.localize(key) : undefined));
  const table = new Table();
  useRulesetWords(() => table.manifest?.words);
  registerPaths();
  registerSwitchedOff();
  installUi(table);
});
