import { readCounts, uncomparedFields } from "../actors/counts";
import { stampOf } from "../actors/flags";
import { creatureIdOf } from "../actors/identity";
import { nameOf } from "../actors/in-play";
import { shownHp } from "../actors/sheet";
import { shownOf } from "../actors/shown";
import type { Step } from "../client/types";
import type { WriterContext } from "../outbox/writer-context";
import { countsWhere, mirrors } from "../sheets/counts";
import { say } from "../words";
import { showsConditions } from "./differences";

/** Sets the service's record of a creature from its actor, as far as the actor holds it. */
export async function keepSheet(actor: Actor, context: WriterContext): Promise<void> {
  const { client, outbox, sender, sheets } = context;
  const who = creatureIdOf(actor);
  const pools = outbox.poolsBefore(actor);
  const stamp = stampOf(actor);
  const all = (outbox.hasUnanswered(actor) && stamp?.counts) || readCounts(actor);
  const isPool = (field: string) => mirrors().some((it) => it.field === field && !it.isInMap);
  const counts = countsWhere(all, isPool);
  const uncompared = uncomparedFields(actor);
  const mapped = countsWhere(all, (field) => !isPool(field) && !uncompared.includes(field));
  const report: Step = { do: "report", who, happening: { kind: "counted", counts: mapped } };
  const reports = Object.keys(mapped).length > 0 ? [report] : [];
  const track = sheets.trackStep(actor, pools);
  const creature = client.creatures.get(who);
  const signature = { origin: "gm", reason: say("table.keptSheet") } as const;
  if (creature && showsConditions(actor, creature)) {
    const set = { hp: pools?.hp, temp_hp: pools?.temp, ...counts };
    await sender.command([track, { do: "override", who, set }, ...reports], signature);
    return;
  }

  // The first `track` ensures that there is a creature to forget.
  const steps: Step[] = [track, { do: "remove", who, forget: true }, track, ...reports];
  if (creature) {
    const { corrections, player } = creature.details;
    steps.push({ do: "mark", who, corrections, ...(player !== track.player && { player }) });
  }
  if (Object.values(counts).some(Boolean)) steps.push({ do: "override", who, set: counts });
  const conditions = stamp?.ruleset === client.world.ruleset ? stamp.conditions : [];
  const shown = shownOf(actor);
  const view = (shown?.prompt && shown.pending?.view) || shown?.view;
  if (conditions.includes("dead")) steps.push({ do: "override", who, fate: "kill" });
  else if (conditions.length > 0 && view) {
    const { manifest } = client;
    const hp = shownHp(actor, view.hp) === pools?.hp ? view.hp : pools?.hp;
    const others = manifest.pools.map(({ name }) => [name, view[name] ?? undefined]);
    const set = { ...Object.fromEntries(others), ...counts, hp, temp_hp: undefined };
    const [fate] = conditions.flatMap((condition) => manifest.conditions[condition]?.fate ?? []);
    steps.push({ do: "override", who, set, fate });
  } else if (conditions.length > 0) context.warn(say("table.woundsLost", { name: nameOf(actor) }));
  await sender.command(steps, signature);
}
