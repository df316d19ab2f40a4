import { parsePairing } from "../service/pairing";
import type { RulesetName } from "../service/types";
import type { SystemAdapter } from "../systems/adapter";
import type { Table } from "../table/table";
import { say } from "../words";

export function installUi(table: Table, _adapter: SystemAdapter): void {
  const api = {
    async pair(pairingString: string, ruleset: RulesetName): Promise<void> {
      const pairing = parsePairing(pairingString);
      if (!pairing) throw new Error(say("pairing.unreadable"));
      await table.pair(pairing, ruleset);
    },
  };
  Object.assign(game.modules?.get("bleedout") ?? {}, { api });
}
