import { html, nothing } from "lit";
import { creatureIdOf } from "../actors/identity";
import { isTracked } from "../actors/sheet";
import { shownOf } from "../actors/shown";
import type { Step } from "../client/types";
import { NumberField } from "../foundry/number-field";
import { perform } from "../macros/perform";
import type { Table } from "../table/table";
import { button } from "../widgets/button";
import type { Windows } from "../windows";
import { say } from "../words";

const ONE_CLICK = ["exert", "act", "stand", "disturb"];
/** These need a healer's skill, which the panel's form asks for. */
const BY_FORM = ["tend", "stop_bleeding", "stabilize", "first_aid"];
const SPELLS = ["minor", "light", "moderate", "serious", "critical", "heal"];
/** The rules' own limit. The browser explains a larger number better than a refusal would. */
const MOST_POINTS = 1_000_000;

const idsOf = (actors: Actor[]) => actors.map(creatureIdOf);

/** The steps that the token HUD offers. Each goes, as one command, to the actors it applies to. */
export class Palette {
  readonly #fields = { amount: new NumberField(MOST_POINTS), bleed: new NumberField(MOST_POINTS) };

  constructor(
    readonly table: Table,
    readonly windows: Windows,
  ) {}

  /** Null when there is nothing to offer this user. */
  template(selection: Actor[]) {
    const actors = selection.filter((actor) => actor.isOwner && isTracked(actor));
    const [first] = actors;
    if (!first) return null;
    const steps = ONE_CLICK.flatMap((step) => this.#stepButton(actors, step));
    if (!game.user.isGM)
      return steps.length > 0 ? html`<div class="bleedout-buttons">${steps}</div>` : null;
    const alone = actors.length === 1;
    return html`
      <header>
        <strong>${alone ? first.name : say("hud.tokens", { count: actors.length })}</strong>
        ${alone && this.table.client ? button(say("hud.details"), () => this.#inPanel(first)) : nothing}
      </header>
      ${this.#quickEntry(actors)}
      <div class="bleedout-buttons">
        ${steps} ${alone ? this.#formButtons(first) : nothing} ${this.#stabilise(actors)}
      </div>
      ${this.#cure(actors)}
    `;
  }

  #status(actor: Actor) {
    return this.table.client?.creatures.get(creatureIdOf(actor))?.details.status;
  }

  #applies(actor: Actor, step: string): boolean {
    return (this.#status(actor) ?? shownOf(actor))?.steps.includes(step) ?? false;
  }

  #send(actors: Actor[], step: { do: string; [field: string]: unknown }): Promise<unknown> {
    return perform(this.table, [{ ...step, who: idsOf(actors) } as Step]);
  }

  #stepButton(actors: Actor[], step: string) {
    const able = actors.filter((actor) => this.#applies(actor, step));
    return able.length > 0
      ? [button(say(`step.${step}`), () => this.#send(able, { do: step }))]
      : [];
  }

  #formButtons(actor: Actor) {
    return BY_FORM.filter((step) => this.#applies(actor, step)).map((step) =>
      button(`${say(`step.${step}`)}…`, () => this.#inPanel(actor, step)),
    );
  }

  #stabilise(actors: Actor[]) {
    const atRisk = actors.filter((actor) => this.#status(actor)?.at_risk);
    const stabilise = () => this.#send(atRisk, { do: "override", fate: "stabilise" });
    return atRisk.length > 0 ? button(say("hud.stabilise"), stabilise) : nothing;
  }

  #quickEntry(actors: Actor[]) {
    const { amount, bleed } = this.#fields;
    const strike = (needed: NumberField) => async () => {
      if (!needed.isFilled() || !amount.isValid() || !bleed.isValid()) return;
      await this.#send(actors, { do: "damage", amount: amount.take() ?? 0, bleed: bleed.take() });
    };
    const restore = () =>
      amount.isFilled() && this.#send(actors, { do: "restore", amount: amount.take() });
    return html`
      <div class="bleedout-entry">
        ${amount.template(say("hud.amount"), strike(amount))}
        ${button(say("hud.damage"), strike(amount), { kind: "primary" })}
        ${button(say("hud.restore"), restore)}
      </div>
      ${
        this.table.ruleset === "novus"
          ? html`<div class="bleedout-entry">
              ${bleed.template(say("hud.bleed"), strike(bleed))}
              ${button(say("hud.add_bleeding"), strike(bleed))}
            </div>`
          : nothing
      }
    `;
  }

  #cure(actors: Actor[]) {
    const curable = actors.filter((actor) => this.#applies(actor, "cure"));
    if (curable.length === 0) return nothing;
    const { amount } = this.#fields;
    // With no amount the rules decide: all hit points for heal, and none for the others.
    const cure = (spell: string) =>
      amount.isValid() && this.#send(curable, { do: "cure", spell, amount: amount.take() });
    return html`<fieldset class="bleedout-cures">
      <legend>${say("hud.cure")}</legend>
      ${SPELLS.map((spell) => button(say(`hud.spell.${spell}`), () => cure(spell), { name: say(`spell.${spell}`) }))}
    </fieldset>`;
  }

  async #inPanel(actor: Actor, form?: string): Promise<void> {
    const [creature = ""] = await this.table.track([actor]);
    await this.windows.panel.show({ creature, form });
  }
}
