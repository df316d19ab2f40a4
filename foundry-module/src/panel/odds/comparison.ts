import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import type { Choice, OddsReply, RuleStep } from "../../client/protocol";
import type { Creature } from "../../client/types";
import { button, submitButton } from "../../widgets/button";
import { bar } from "../../widgets/pools";
import { say, sayRounds } from "../../words";
import { CachedQuery } from "../cached-query";
import type { PanelContext } from "../context";
import { cancelButton, hint } from "../parts/controls";
import { focusFirstField, readFields, renderField, submitting } from "../parts/fields";
import { hasOdds, sayFigure } from "./chances";
import { seriesOf, survivalChart } from "./chart";

/** One creature's chance of surviving if left alone, with each healer and with each spell. */
export class Comparison {
  readonly #odds: CachedQuery<OddsReply>;
  #spell: string | null = null;

  constructor(readonly panel: PanelContext) {
    this.#odds = new CachedQuery(panel);
  }

  render(creature: Creature): unknown {
    if (!hasOdds(creature)) return hint(say("panel.odds.waiting"));
    const { id } = creature;
    const { value, failure, current } = this.#odds.get(id, () =>
      this.panel.client.ask({ type: "odds", who: [id], plan: false }),
    );
    const choices = value?.odds[id]?.choices;
    if (!choices) {
      const words = say(current ? "panel.odds.unknown" : "panel.odds.working");
      return hint(failure ?? words);
    }
    const casting = choices.find(({ spell }) => spell && spell === this.#spell);
    return html`<div class="comparison" aria-busy=${!current}>
      <table aria-label=${say("panel.odds.label")}>
        ${choices.map((choice, index) => {
          const survives = current ? choice.survives : undefined;
          return html`<tr data-series=${seriesOf(index)}>
            <th scope="row">${this.#sayChoice(creature, choice)}</th>
            <td class="share">${bar({ series: survives ?? 0 })}</td>
            <td class="figure">${sayFigure(survives)}</td>
            <td>${this.#action(creature, choice)}</td>
          </tr>`;
        })}
      </table>
      <figure>
        ${survivalChart(current ? choices : [])}
        <figcaption class="hint">${say("panel.odds.caption")}</figcaption>
      </figure>
    </div>
    ${casting ? keyed(casting.spell, this.#castingForm(creature, casting)) : nothing}`;
  }

  #sayChoice({ id }: Creature, { kind, healer, spell }: Choice): string {
    return say(`panel.odds.choice.${healer === id ? "self" : kind}`, {
      healer: this.panel.nameOf(healer ?? ""),
      spell: spell ? say(`spell.${spell}`) : "",
    });
  }

  #choose(spell: string | null): void {
    this.panel.update(() => (this.#spell = spell));
  }

  /** The odds allow for the rounds of the casting, so those pass first. */
  #castingForm({ id: who }: Creature, { spell, step, rounds }: Choice): TemplateResult {
    const { panel } = this;
    const cure = { ...step, who } as RuleStep;
    const fields =
      panel.manifest.steps[cure.do]?.fields.filter(({ name }) => name === "amount") ?? [];
    const cast = async (form: HTMLFormElement) => {
      const result = await panel.send([
        // In a fight, everyone else gets that round from the tracker, and must not get it twice.
        { do: "advance", rounds, ...(panel.world.combatants.length > 0 && { who }) },
        { ...cure, ...readFields(form, fields) },
      ]);
      if (result) this.#choose(null);
      return result;
    };
    const time = sayRounds(rounds, panel.world.round_seconds);
    const note = say("panel.odds.casting", { time });
    return html`<form class="inset" aria-label=${say(`spell.${spell}`)} ${ref(focusFirstField)}
      @submit=${submitting(cast)}>
      ${fields.map(renderField)}
      <div class="cluster">
        ${submitButton(say("panel.odds.cast_now"))}${cancelButton(() => this.#choose(null))}
        <span class="hint">${panel.world.settings.paused ? nothing : note}</span>
      </div>
    </form>`;
  }

  #action({ id, details }: Creature, { healer, spell }: Choice): unknown {
    if (spell) {
      const expanded = spell === this.#spell;
      const toggle = () => this.#choose(expanded ? null : spell);
      return button(say("panel.odds.cast"), toggle, { kind: "quiet", expanded });
    }
    if (!healer) return nothing;
    const assigned = details.care?.healer === healer && details.care.state !== "waiting";
    return button(
      say(assigned ? "panel.odds.assigned" : "panel.odds.assign"),
      () => this.panel.send([{ do: "assign", who: id, healer }]),
      { kind: "quiet", disabled: assigned },
    );
  }
}
