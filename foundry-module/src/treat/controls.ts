/** The words and buttons of one treatment, and of work that is under way. */
import { html, nothing } from "lit";
import { creatureIdOf } from "../actors/identity";
import { shownOf } from "../actors/shown";
import type { ShownOffer } from "../actors/treatments";
import type { TreatStep } from "../client/protocol";
import { perform } from "../macros/perform";
import { sheetRollFor } from "../macros/sheet-roll";
import { combatantsAt, readClock } from "../outbox/clock-reading";
import { hitsOn } from "../outbox/outbox";
import type { Table } from "../table/table";
import { button } from "../widgets/button";
import { say, sayPhrase, sayRounds } from "../words";
import type { Patient } from "./patients";

/** The buttons with which one healer treats. */
export class TreatControls {
  constructor(
    private readonly table: Table,
    private readonly healer: Actor,
  ) {}

  /** Each treatment's name, DC and time, with the buttons that start it. */
  offers(patient: Patient, labelOf = (step: string) => say(`step.${step}`)) {
    const rows = patient.offers.map((offer) => {
      const label = labelOf(offer.step);
      return html`<div class="bleedout-treatment" role="group" aria-label=${label}>
        <div><strong>${label}</strong> <small>${this.#sayTerms(offer)}</small></div>
        ${offer.detail ? html`<small>${sayPhrase(offer.detail)}</small>` : nothing}
        <div class="bleedout-buttons">${this.#start(patient, offer)}</div>
      </div>`;
    });
    const isSpent = this.#hasTried && patient.offers.some(({ rounds }) => rounds === 1);
    return html`${rows} ${isSpent ? this.#afterTry(patient) : nothing}`;
  }

  /** What the healer is doing for this patient, with the buttons to finish or to stop. */
  work(patient: Patient) {
    const { care, name, offers } = patient;
    if (!care) return nothing;
    const { task, isWorking, roundsLeft } = care;
    const due = isWorking && roundsLeft === 0 && offers.find(({ step }) => step === task);
    const progress = roundsLeft ? "timed" : "ongoing";
    const state = isWorking ? (due ? "due" : progress) : "paused";
    const facts = { name, task: say(`step.${task}`), left: this.#sayRounds(roundsLeft ?? 0) };
    const stop = () => this.#send({ patient: null });
    return html`<div class="bleedout-treatment" role="group" aria-label=${say("treat.work.label", facts)}>
      <p>${say(`treat.work.${state}`, facts)} ${due ? html`<small>${sayDc(due)}</small>` : nothing}</p>
      <div class="bleedout-buttons">
        ${due ? this.#rolls(patient, due) : nothing}
        ${button(say("treat.stop"), stop, { disabled: this.#isSending })}
      </div>
    </div>`;
  }

  get #isSending(): boolean {
    return hitsOn(this.healer).some(({ steps }) => steps.some((step) => step.do === "treat"));
  }

  /** The service has the last word. This only spares the player a roll that would not count. */
  get #hasTried(): boolean {
    const { lastTry, roundSeconds = 0 } = shownOf(this.healer) ?? {};
    if (!lastTry) return false;
    const { time, combats } = readClock();
    const rounds = combats.map(({ id, round }) => [id, round]);
    const isSameRound = String(rounds.toSorted()) === String(lastTry.rounds.toSorted());
    return isSameRound && Math.abs(time - lastTry.time) < roundSeconds;
  }

  #start(patient: Patient, offer: ShownOffer) {
    if (offer.rounds === 1) return this.#hasTried ? nothing : this.#rolls(patient, offer);
    if (patient.care) return html`<small>${say("treat.attended")}</small>`;
    const start = () => this.#send(choiceOf(patient, offer));
    return button(say("treat.start"), start, { kind: "primary", disabled: this.#isSending });
  }

  #afterTry({ id, care }: Patient) {
    const isFighting = combatantsAt(readClock()).includes(creatureIdOf(this.healer));
    const keepTrying = () => this.#send({ patient: id, keep_trying: true });
    const options = { disabled: this.#isSending, hint: say("treat.keep_trying_hint") };
    return html`<div class="bleedout-buttons">
      <span>${say("treat.tried")}</span>
      ${isFighting || care ? nothing : button(say("treat.keep_trying"), keepTrying, options)}
    </div>`;
  }

  #rolls(patient: Patient, offer: ShownOffer) {
    const disabled = this.#isSending;
    const choice = choiceOf(patient, offer);
    const bonus = shownOf(this.healer)?.healerBonus ?? undefined;
    const check = { ...offer, purpose: offer.step, target: offer.dc, bonus };
    const rollOnSheet = offer.is_d20
      ? sheetRollFor(this.table.manifest, this.healer, check)
      : undefined;
    const fromSheet = async () => {
      const result = await rollOnSheet?.();
      if (result) await this.#send({ ...choice, ...result });
    };
    const label = say(offer.check ? "prompt.roll" : "treat.start");
    const hint = say("prompt.from_sheet_hint");
    return html`${button(label, () => this.#send(choice), { kind: "primary", disabled })}
      ${rollOnSheet ? button(say("prompt.from_sheet"), fromSheet, { disabled, hint }) : nothing}`;
  }

  #send(fields: Omit<TreatStep, "do" | "who">): Promise<unknown> {
    return perform(this.table, [{ do: "treat", who: creatureIdOf(this.healer), ...fields }]);
  }

  #sayRounds(rounds: number): string {
    return sayRounds(rounds, shownOf(this.healer)?.roundSeconds ?? 0);
  }

  #sayTerms(offer: ShownOffer): string {
    const { rounds } = offer;
    const time = rounds
      ? this.#sayRounds(rounds)
      : say(rounds === 0 ? "treat.ongoing" : "treat.long");
    return offer.check ? `${sayDc(offer)} · ${time}` : time;
  }
}

function choiceOf({ id }: Patient, { step, dc }: ShownOffer) {
  return { patient: id, treatment: step, dc };
}

function sayDc({ check, dc }: ShownOffer): string {
  if (!check) return "";
  const facts = { check: say(`check.${check}`), dc: dc ?? "" };
  return say(dc === null ? "treat.secret_dc" : "treat.dc", facts);
}
