import { installChat } from "./chat";
import { installDock } from "./dock/dock";
import { warn } from "./foundry/notify";
import { installHud } from "./hud/hud";
import { installItems } from "./items";
import { installApi } from "./macros/api";
import { installMidiQol } from "./other-modules/midi-qol";
import { Table } from "./table/table";
import { onButtonFailure } from "./widgets/button";
import { sayError } from "./widgets/outage";
import { createWindows } from "./windows";
import { installControls } from "./windows/controls";
import { useOwnWords, useRulesetWords } from "./words";

/** Filled in by the build. */
declare const BUILT_IN_WORDS: Record<string, string>;

Hooks.once("init", () => {
  useOwnWords((key) => (game.i18n.has(key) ? game.i18n.localize(key) : undefined));
  const table = new Table();
  useRulesetWords(() => table.manifest?.words, BUILT_IN_WORDS);
  onButtonFailure((error) => warn(sayError(error)));

  const windows = createWindows(table);
  installControls(table, windows);
  installDock(table, windows);
  installHud(table, windows);
  installChat(table, windows);
  installItems(table);
  installApi(table, windows);
  installMidiQol(table);
});
