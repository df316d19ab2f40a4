import { html, nothing } from "lit";
import { creatureIdOf } from "../actors/identity";
import { isTracked } from "../actors/sheet";
import { shownOf } from "../actors/shown";
import type { FormField, Manifest, StepForm } from "../client/protocol";
import type { Step } from "../client/types";
import { NumberField } from "../foundry/number-field";
import { perform } from "../macros/perform";
import type { Table } from "../table/table";
import { button } from "../widgets/button";
import type { Windows } from "../windows";
import { say } from "../words";
import { BlowDetails } from "./blow-details";

/** The steps that the token HUD offers. Each goes, as one command, to the actors it applies to. */
export class Palette {
  readonly #amount: NumberField;
  readonly #details = new BlowDetails();
  /** The other numbers of a hit that the ruleset puts in the HUD, by name. */
  readonly #extras: [string, NumberField][];

  constructor(
    readonly table: Table,
    readonly manifest: Manifest,
    readonly windows: Windows,
  ) {
    const fields = manifest.steps.damage?.fields ?? [];
    const box = (field?: FormField) => new NumberField(field?.max ?? Number.MAX_SAFE_INTEGER);
    this.#amount = box(fields.find(({ name }) => name === "amount"));
    this.#extras = fields
      .filter(({ kind, in_hud }) => in_hud && kind !== "flag")
      .map((field) => [field.name, box(field)]);
  }

  /** Null when there is nothing to offer this user. */
  template(selection: Actor[]) {
    const actors = selection.filter((actor) => actor.isOwner && isTracked(actor));
    const [first] = actors;
    if (!first) return null;
    const buttons = this.#offered("button", actors).map(({ step, able }) =>
      button(say(`step.${step}`), () => this.#send(able, { do: step })),
    );
    if (!game.user.isGM)
      return buttons.length > 0 ? html`<div class="bleedout-buttons">${buttons}</div>` : null;
    const alone = actors.length === 1;
    const forms = this.#offered("form", alone ? actors : []).map(({ step }) =>
      button(`${say(`step.${step}`)}…`, () => this.#showInPanel(first, step)),
    );
    return html`
      <header>
        <strong>${alone ? first.name : say("hud.tokens", { count: actors.length })}</strong>
        ${alone && this.table.client ? button(say("chat.details"), () => this.#showInPanel(first)) : nothing}
      </header>
      ${this.#numbers(actors)}
      <div class="bleedout-buttons">${buttons} ${forms} ${this.#stabilise(actors)}</div>
      ${this.#choices(actors)}
    `;
  }

  #status(actor: Actor) {
    return this.table.client?.creatures.get(creatureIdOf(actor))?.details.status;
  }

  /** The steps with this kind of control that apply to any of the actors, and to which of them. */
  #offered(control: StepForm["hud"], actors: Actor[]) {
    return Object.entries(this.manifest.steps).flatMap(([step, { hud, fields }]) => {
      const able = actors.filter((it) => (this.#status(it) ?? shownOf(it))?.steps.includes(step));
      return hud === control && able.length > 0 ? { step, fields, able } : [];
    });
  }

  #send(actors: Actor[], step: { do: string; [field: string]: unknown }): Promise<unknown> {
    return perform(this.table, [{ ...step, who: actors.map(creatureIdOf) } as Step]);
  }

  #stabilise(actors: Actor[]) {
    const atRisk = actors.filter((actor) => this.#status(actor)?.at_risk);
    const stabilise = () => this.#send(atRisk, { do: "override", fate: "stabilise" });
    return atRisk.length > 0 ? button(say("hud.stabilise"), stabilise) : nothing;
  }

  #numbers(actors: Actor[]) {
    const [amount, extras] = [this.#amount, this.#extras];
    const damage = (required: NumberField) => async () => {
      if (!required.isFilled() || !amount.isValid()) return;
      if (!extras.every(([, box]) => box.isValid())) return;
      const numbers = Object.fromEntries(extras.map(([name, box]) => [name, box.take()]));
      const blow = { amount: amount.take() ?? 0, ...numbers, ...this.#details.take() };
      await this.#send(actors, { do: "damage", ...blow });
    };
    const restore = () =>
      amount.isFilled() && this.#send(actors, { do: "restore", amount: amount.take() });
    return html`
      <div class="bleedout-entry">
        ${amount.template(say("field.amount"), damage(amount))}
        ${button(say("step.damage"), damage(amount), { kind: "primary" })}
        ${button(say("hud.restore"), restore)}
      </div>
      ${this.#details.template(this.manifest, this.table.client?.world?.options.injuries)}
      ${extras.map(
        ([name, box]) => html`<div class="bleedout-entry">
          ${box.template(say(`hud.box.${name}`), damage(box))}
          ${button(say(`hud.add.${name}`), damage(box))}
        </div>`,
      )}
    `;
  }

  /** A button for each choice of a step's first field. With no amount typed, the rules choose one. */
  #choices(actors: Actor[]) {
    const amount = this.#amount;
    return this.#offered("choices", actors).map(({ step, able, fields: [field] }) => {
      const buttons = field?.choices.map(({ name, value, label }) => {
        const send = () =>
          amount.isValid() &&
          this.#send(able, { do: step, [field.name]: value, amount: amount.take() });
        return button(say(`hud.${field.name}.${name}`), send, { name: say(label) });
      });
      return html`<fieldset><legend>${say(`hud.step.${step}`)}</legend>${buttons}</fieldset>`;
    });
  }

  async #showInPanel(actor: Actor, form?: string): Promise<void> {
    const [creature = ""] = await this.table.track([actor]);
    await this.windows.panel.show({ creature, form });
  }
}
