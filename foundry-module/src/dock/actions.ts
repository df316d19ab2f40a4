/** What a player's character can do now: on a hampered turn, and as a healer. */
import { html, nothing } from "lit";
import { creatureIdOf } from "../actors/identity";
import type { Shown } from "../actors/shown";
import type { Manifest } from "../client/protocol";
import { perform } from "../macros/perform";
import { readClock } from "../outbox/clock-reading";
import { hitsOn } from "../outbox/outbox";
import type { Table } from "../table/table";
import { TreatControls } from "../treat/controls";
import { isInCareOf, patientOf, patientsAround } from "../treat/patients";
import type { TreatWindow } from "../treat/treat-window";
import { button } from "../widgets/button";
import { lookUp, say, sayPhrase } from "../words";

/** Nothing while a roll or the GM is awaited, since the answer may change all of it. */
export function turnNote(table: Table, manifest: Manifest, actor: Actor, shown: Shown) {
  const who = creatureIdOf(actor);
  const hasTurn = readClock().combats.some(({ turn, order }) => order[turn ?? -1] === who);
  if (!hasTurn || !shown.hampered || shown.prompt || shown.pending) return nothing;
  // An attack or a spell brings its own exertion, which a button here would double.
  const steps = shown.steps.filter((step) => {
    const form = manifest.steps[step];
    return form?.hud === "button" && !form.follows;
  });
  const disabled = hitsOn(actor).length > 0;
  const self = patientOf(actor, actor);
  const controls = new TreatControls(table, actor);
  const label = (step: string) => lookUp(`own.${step}`) ?? say(`step.${step}`);
  return html`<div class="bleedout-note" data-tone="hurt" role="group" aria-label=${say("character.turn")}>
    <span>${sayPhrase(shown.hampered)}</span>
    <div class="bleedout-buttons">
      ${steps.map((step) => button(say(`step.${step}`), () => perform(table, [{ do: step, who }]), { disabled }))}
    </div>
    ${controls.offers({ ...self, offers: self.offers.filter(({ rounds }) => rounds === 1) }, label)}
  </div>`;
}

export function healersWork(table: Table, window: TreatWindow, actor: Actor, shown: Shown) {
  const patients = patientsAround(actor);
  const controls = new TreatControls(table, actor);
  const canTreat = patients.some(({ id }) => id === shown.actor || shown.healerBonus !== null);
  return html`${patients.filter((it) => isInCareOf(actor, it)).map((it) => controls.work(it))}
    ${canTreat ? html`<div class="bleedout-buttons">${button(say("treat.open"), () => window.openFor(actor))}</div>` : nothing}`;
}
