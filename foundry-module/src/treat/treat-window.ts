import { html, nothing } from "lit";
import { creatureIdOf, findActor } from "../actors/identity";
import { shownOf } from "../actors/shown";
import { documentHooks, listen } from "../foundry/api";
import { LitWindow } from "../foundry/lit-window";
import { redrawOnChange } from "../table/follow";
import type { Table } from "../table/table";
import { say } from "../words";
import { TreatControls } from "./controls";
import { chosenPatients, isInCareOf, type Patient } from "./patients";

/** What a player's character can do now for the user's targets, or for itself. */
export class TreatWindow extends LitWindow {
  #healer = "";

  constructor(private readonly table: Table) {
    super({ id: "treat", title: "treat.title", width: 340 });
    const redraw = redrawOnChange(table, () => this.refresh());
    const hooks = ["targetToken", "updateWorldTime", ...documentHooks("Combat", "Token")];
    for (const hook of hooks) listen(hook, redraw);
  }

  openFor(healer: Actor): Promise<void> {
    this.#healer = creatureIdOf(healer);
    return this.open();
  }

  protected override template() {
    const healer = findActor(this.#healer);
    if (!healer || !shownOf(healer)) return nothing;
    return html`<div class="bleedout-stack">
      ${chosenPatients(healer).map((patient) => this.#patient(healer, patient))}
      <p><small>${say("treat.how_to_choose")}</small></p>
    </div>`;
  }

  #patient(healer: Actor, patient: Patient) {
    const isSelf = patient.id === this.#healer;
    const heading = say(isSelf ? "treat.self" : "treat.other", {
      healer: healer.name,
      name: patient.name,
    });
    return html`<section class="bleedout-patient" aria-label=${patient.name}>
      <h4>${heading}</h4>
      ${this.#choices(healer, patient, isSelf)}
    </section>`;
  }

  #choices(healer: Actor, patient: Patient, isSelf: boolean) {
    const controls = new TreatControls(this.table, healer);
    if (isInCareOf(healer, patient)) return controls.work(patient);
    if (patient.offers.length === 0) return html`<p>${say("treat.nothing")}</p>`;
    if (!isSelf && shownOf(healer)?.healerBonus === null) {
      return html`<p>${say("treat.unable", { healer: healer.name })}</p>`;
    }
    return controls.offers(patient);
  }
}
