import { anyStampOf, type Stamp, stampOf } from "../actors/flags";
import { creatureIdOf } from "../actors/identity";
import { readPools, shownHp } from "../actors/sheet";
import type { UpdateData } from "../foundry/api";
import type { WriterContext } from "../outbox/writer-context";
import { unlessEmpty } from "../sheets/counts";
import type { Pools } from "../sheets/pools";
import { comparedCounts } from "./counts";
import type { Picture } from "./picture";

/**
 * The update that stamps an actor whose sheet is being given the `written` numbers. A stamp changes
 * only with what everyone can see, so that it gives no hidden roll away.
 */
export function stampChanges(
  { client, outbox }: WriterContext,
  actor: Actor,
  { conditions, hurt, onlyInjured }: Pick<Stamp, "conditions" | "hurt" | "onlyInjured">,
  written: Pick<Picture, "pools" | "counts">,
): UpdateData {
  const sheet = readPools(actor) ?? { hp: 0, temp: 0, max: 0 };
  const clearsHits = outbox.on(actor).some(({ answered }) => answered);
  const pools: Pools = written.pools
    ? { hp: shownHp(actor, written.pools.hp), temp: written.pools.temp, max: sheet.max }
    : ((clearsHits ? null : stampOf(actor)?.pools) ?? sheet);
  const counts = written.counts ?? comparedCounts(outbox, actor);
  const { instance, ruleset } = client.world;
  const state = { pools, conditions, hurt, onlyInjured, counts: unlessEmpty(counts) };
  const stamp = (seq: number) =>
    JSON.stringify({ actor: creatureIdOf(actor), instance, ruleset, seq, ...state });

  const old = anyStampOf(actor);
  const isNeedless = old
    ? old.seq <= client.seq && stamp(old.seq) === JSON.stringify(old)
    : !hurt &&
      !Object.values(counts).some(Boolean) &&
      pools.hp === sheet.hp &&
      pools.temp === sheet.temp;
  return isNeedless && !clearsHits ? {} : { "flags.bleedout.stamp": stamp(client.seq) };
}
