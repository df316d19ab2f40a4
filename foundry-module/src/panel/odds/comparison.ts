import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import type { Choice, OddsReply } from "../../client/protocol";
import type { Creature } from "../../client/types";
import { say, sayRounds } from "../../words";
import { button, cancelButton, submitButton } from "../parts/controls";
import { type Field, focusFirstField, readFields, renderField, submitting } from "../parts/fields";
import { bar } from "../parts/pools";
import { Question } from "../question";
import type { Session } from "../session";
import { seriesOf, survivalChart } from "./chart";
import { hasOdds, sayFigure } from "./figures";

const CURED: Field = { name: "amount", kind: "number", min: 0, label: "panel.field.cured" };

/** What each thing that the table could do for one creature is worth. */
export class Comparison {
  readonly #odds: Question<OddsReply>;
  #spell: string | null = null;

  constructor(readonly session: Session) {
    this.#odds = new Question(session);
  }

  render(creature: Creature): TemplateResult {
    if (!hasOdds(creature)) return html`<p class="hint">${say("panel.odds.waiting")}</p>`;
    const { id } = creature;
    const { value, failure, current } = this.#odds.about(id, () =>
      this.session.client.ask({ type: "odds", who: [id], plan: false }),
    );
    const choices = value?.odds[id]?.choices;
    if (!choices) {
      const words = say(current ? "panel.odds.unknown" : "panel.odds.working");
      return html`<p class="hint">${failure ?? words}</p>`;
    }
    const casting = choices.find(({ spell }) => spell && spell === this.#spell);
    return html`<div class="comparison" aria-busy=${!current}>
      <table aria-label=${say("panel.odds.label")}>
        ${choices.map((choice, index) => {
          const survives = current ? choice.survives : undefined;
          return html`<tr data-series=${seriesOf(index)}>
            <th scope="row">${this.#sayChoice(creature, choice)}</th>
            <td class="share">${bar([{ kind: "series", share: survives ?? 0 }])}</td>
            <td class="figure">${sayFigure(survives)}</td>
            <td>${this.#take(creature, choice)}</td>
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
      healer: this.session.nameOf(healer ?? ""),
      spell: spell ? say(`spell.${spell}`) : "",
    });
  }

  #choose(spell: string | null): void {
    this.session.change(() => (this.#spell = spell));
  }

  /** The figure counts the rounds of the casting, so they pass first, and for everyone. */
  #castingForm({ id: who }: Creature, { spell, rounds = 0 }: Choice): TemplateResult {
    const { session } = this;
    const cast = async (form: HTMLFormElement) => {
      const result = await session.send([
        { do: "advance", rounds },
        { do: "cure", who, spell, ...readFields(form, [CURED]) },
      ]);
      if (result) this.#choose(null);
      return result;
    };
    const time = sayRounds(rounds, session.world.round_seconds);
    const note = say("panel.odds.casting", { time });
    return html`<form class="inset" aria-label=${say(`spell.${spell}`)} ${ref(focusFirstField)}
      @submit=${submitting(cast)}>
      ${renderField(CURED)}
      <div class="cluster">
        ${submitButton(say("panel.odds.cast_now"))}${cancelButton(() => this.#choose(null))}
        <span class="hint">${session.world.settings.paused ? nothing : note}</span>
      </div>
    </form>`;
  }

  #take({ id, details }: Creature, { healer, spell }: Choice): unknown {
    if (spell) {
      const expanded = spell === this.#spell;
      const toggle = () => this.#choose(expanded ? null : spell);
      return button(say("panel.odds.cast"), toggle, { kind: "quiet", expanded });
    }
    if (!healer) return nothing;
    const assigned = details.care?.healer === healer && details.care.state !== "waiting";
    return button(
      say(assigned ? "panel.odds.assigned" : "panel.odds.assign"),
      () => this.session.send([{ do: "assign", who: id, healer }]),
      { kind: "quiet", disabled: assigned },
    );
  }
}
