import { stampOf } from "../actors/flags";
import { creatureIdOf } from "../actors/identity";
import { nameOf } from "../actors/in-play";
import { shownOf } from "../actors/shown";
import { isBirthright, type Step } from "../client/types";
import type { Desk } from "../table/desk";
import { say } from "../words";
import { showsConditions } from "./differences";

/** Makes the service take an actor's word, as far as the actor holds it. */
export async function keepSheet(actor: Actor, desk: Desk): Promise<void> {
  const { adapter, client, inbox, roster } = desk;
  const who = creatureIdOf(actor);
  const pools = inbox.poolsBefore(actor) ?? adapter.readPools(actor);
  const track = roster.trackStep(actor, pools);
  const creature = client.creatures.get(who);
  const signature = { origin: "gm", reason: say("table.keptSheet") } as const;
  if (creature && showsConditions(actor, creature.view.conditions)) {
    const set = { hp: pools?.hp, temp_hp: pools?.temp };
    await client.command([track, { do: "override", who, set }], signature);
    return;
  }

  // The first `track` ensures that there is a creature to forget.
  const steps: Step[] = [track, { do: "remove", who, forget: true }, track];
  if (creature) {
    const { corrections, player } = creature.details;
    steps.push({ do: "mark", who, corrections, ...(player !== track.player && { player }) });
  }
  const stamp = stampOf(actor);
  const conditions = stamp?.ruleset === client.world.ruleset ? stamp.conditions : [];
  const view = shownOf(actor)?.view;
  if (conditions.includes("dead")) steps.push({ do: "override", who, fate: "kill" });
  else if (conditions.length > 0 && view) {
    const hp = adapter.shownHp(actor, view.hp) === pools?.hp ? view.hp : pools?.hp;
    const set = isBirthright(view)
      ? { hp, wp: view.wp ?? undefined, lethal: view.lethal }
      : { hp, bleeds: view.bleeds };
    const stable = conditions.includes("stable");
    steps.push({ do: "override", who, set, ...(stable && { fate: "stabilise" }) });
  } else if (conditions.length > 0) desk.trouble(say("table.woundsLost", { name: nameOf(actor) }));
  await client.command(steps, signature);
}
