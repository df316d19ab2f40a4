import type { Outcome } from "../../../foundry-module/src/chat/news";
import type { Event, Roll } from "../../../foundry-module/src/client/protocol";
import type { View } from "../../../foundry-module/src/client/types";
import { birthright, novus } from "../manifests";

const WELL = { hp: 8, max_hp: 8, temp_hp: 0, conditions: [], injuries: [] };
const RULESETS = {
  birthright: {
    manifest: birthright,
    well: { ...WELL, wound: "unhurt", wp: 14, max_wp: 14, lethal: 0, treated: false },
  },
  novus: { manifest: novus, well: { ...WELL, bleeds: [] } },
};

/** What an entry did to a player character who was unhurt before it. */
export function outcome(
  change: Partial<View>,
  rest: Partial<Outcome> = {},
  ruleset: keyof typeof RULESETS = "birthright",
): Outcome {
  const { manifest, well } = RULESETS[ruleset];
  return {
    manifest,
    who: "aldric",
    player: true,
    waiting: false,
    resumed: false,
    healerIsPlayer: false,
    before: well,
    after: { ...well, ...change },
    events: [],
    ...rest,
  };
}

export function event(kind: string, rest: Partial<Event> = {}): Event {
  return { rule: "B1", kind, who: "aldric", facts: {}, roll: null, refused: false, ...rest };
}

export const roll = (by: Roll["by"]) => ({ by, dice: "1d20", faces: [7], total: 9 }) as Roll;
