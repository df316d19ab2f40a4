/** Whom a player's character can treat, and whom it is treating. */
import { creatureIdOf, findActor } from "../actors/identity";
import { isInPlay } from "../actors/in-play";
import { publicName } from "../actors/public-name";
import { shownOf } from "../actors/shown";
import { type ShownCare, type ShownOffer, treatmentsOf } from "../actors/treatments";
import { actorsOf } from "../foundry/api";
import { say } from "../words";

export interface Patient {
  id: string;
  name: string;
  offers: ShownOffer[];
  care: ShownCare | null;
}

export function patientOf(healer: Actor, actor: Actor): Patient {
  const id = creatureIdOf(actor);
  const name = publicName(id) ?? say("chat.someone");
  const { offers = [], care = null } = treatmentsOf(actor) ?? {};
  if (id !== creatureIdOf(healer)) return { id, name, offers, care };
  return { id, name, offers: shownOf(healer)?.ownTreatments ?? [], care };
}

/** The user's targets or, with none, the healer. */
export function chosenPatients(healer: Actor): Patient[] {
  const targets = actorsOf(game.user.targets);
  return (targets.length > 0 ? targets : [healer]).map((actor) => patientOf(healer, actor));
}

/** Those of the sidebar and the viewed scene for whom there is something to do or to stop. */
export function patientsAround(healer: Actor): Patient[] {
  const onScene = actorsOf(canvas?.scene?.tokens.filter(isInPlay));
  const hurt = [...game.actors, ...onScene].filter(treatmentsOf);
  return [...new Set([healer, ...hurt].map(creatureIdOf))].flatMap((id) => {
    const actor = findActor(id);
    const patient = actor && patientOf(healer, actor);
    if (!patient) return [];
    const isOpen = patient.offers.length > 0 && publicName(id) !== null;
    return isOpen || isInCareOf(healer, patient) ? patient : [];
  });
}

export function isInCareOf(healer: Actor, { care }: Patient): boolean {
  return care?.healer === creatureIdOf(healer);
}
