import { installUi } from "./screens";
import { chooseAdapter, installSystems } from "./setup/system-menu";
import { LiveTable } from "./table/live-table";
import { useCatalogue, useRulesetWords } from "./words";

Hooks.once("init", () => {
  useCatalogue((key) => (game.i18n.has(key) ? game.i18n.localize(key) : undefined));
  const adapter = chooseAdapter();
  const table = new LiveTable(adapter);
  useRulesetWords(() => table.manifest?.words);
  installSystems(table);
  installUi(table);
});
