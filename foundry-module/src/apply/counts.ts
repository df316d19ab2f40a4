/** Decides, for each count that a sheet mirrors, whether the sheet or the service is to follow. */
import { paintableCounts, readCounts, uncomparedFields, unpaintedCounts } from "../actors/counts";
import { findActor } from "../actors/identity";
import type { Creature } from "../client/types";
import type { Outbox } from "../outbox/outbox";
import { stepsFollowing } from "../outbox/steps";
import type { WriterContext } from "../outbox/writer-context";
import { type Counts, countsOfView, countsWhere, differingCounts } from "../sheets/counts";

/** The sheet's counts that the service must be told of before the actor is painted. */
export function countsToReport(
  outbox: Outbox,
  actor: Actor,
  { id, view }: Creature,
): Counts | undefined {
  if (actor !== findActor(id) || outbox.isAhead(actor)) return undefined;
  const [held, uncompared] = [countsOfView(view), stillUncompared(outbox, actor)];
  const edited = (outbox.on(actor).length === 0 && unpaintedCounts(actor)) || {};
  const isNews = (field: string, count: number) =>
    uncompared.includes(field) ? count > (held[field] ?? 0) : field in edited;
  return differingCounts(countsWhere(readCounts(actor), isNews), held);
}

/** Undefined while the sheet is ahead of the service, or its edit waits behind a prompt. */
export function countsToPaint(
  { client, outbox }: WriterContext,
  actor: Actor,
  { view, details }: Creature,
): Counts | undefined {
  const edits = stepsFollowing(client.manifest, "counted");
  const isAhead = outbox.isAhead(actor) || details.queue.some((step) => edits.includes(step.do));
  return isAhead ? undefined : paintableCounts(actor, view);
}

/** The sheet's counts, but for those that have yet to be compared with the service's. */
export function comparedCounts(outbox: Outbox, actor: Actor): Counts {
  const uncompared = stillUncompared(outbox, actor);
  return countsWhere(readCounts(actor), (field) => !uncompared.includes(field));
}

function stillUncompared(outbox: Outbox, actor: Actor): string[] {
  const reported = outbox
    .on(actor)
    .flatMap(({ data }) => [
      data?.counts,
      ...(data?.happenings ?? []).map((it) => it.kind === "counted" && it.counts),
    ]);
  return uncomparedFields(actor, Object.assign({}, ...reported));
}
