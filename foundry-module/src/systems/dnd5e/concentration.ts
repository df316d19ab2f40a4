/**
 * One concentration save for each blow, against its true amount. The system goes by the fall in hit
 * points, which is too small for a blow that wounds, and nothing for one on a creature at 0.
 */

import { listen, read, systemSetting } from "../../foundry/api";
import type { Capture } from "../game-system";

interface Caster {
  getConcentrationDC(damage: number): number;
  challengeConcentration(options: { dc: number }): Promise<unknown>;
}

/** The system asks for nothing unless the actor is concentrating. */
export async function askForConcentration(actor: Actor, amount: number): Promise<void> {
  if (systemSetting("disableConcentration")) return;
  const caster = actor as unknown as Caster;
  await caster.challengeConcentration({ dc: caster.getConcentrationDC(amount) });
}

/** Call before anything observes updates, which takes their causes out of them. */
export function watchConcentration(capture: Capture): void {
  listen("preUpdateActor", (actor: Actor, changes: object, options: object) => {
    const { how, loss = 0 } = capture.causeOf(changes) ?? {};
    if (how !== "dealt" || loss <= 0 || read(options, "dnd5e.concentrationCheck") === false) return;
    foundry.utils.setProperty(options, "dnd5e.concentrationCheck", false);
    if (!actor.statuses.has("dead")) void askForConcentration(actor, loss);
  });
}
