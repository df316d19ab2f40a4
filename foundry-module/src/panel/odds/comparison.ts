import { html, nothing, type TemplateResult } from "lit";
import type { Choice, OddsReply } from "../../service/protocol";
import type { Creature } from "../../service/types";
import { say } from "../../words";
import { button } from "../parts/controls";
import { bar } from "../parts/pools";
import { Question } from "../question";
import type { Session } from "../session";
import { seriesOf, survivalChart } from "./chart";
import { hasOdds, sayFigure } from "./figures";

/** What each thing that the table could do for one creature is worth. */
export class Comparison {
  readonly #odds: Question<OddsReply>;

  constructor(
    readonly session: Session,
    readonly cast: (spell: string) => void,
  ) {
    this.#odds = new Question(session);
  }

  render(creature: Creature): TemplateResult {
    if (!hasOdds(creature)) return html`<p class="hint">${say("panel.odds.waiting")}</p>`;
    const { id } = creature;
    const { value, failure, current } = this.#odds.about(id, () =>
      this.session.client.ask({ type: "odds", who: [id] }),
    );
    const choices = value?.odds[id]?.choices;
    if (!choices) {
      const words = say(current ? "panel.odds.unknown" : "panel.odds.working");
      return html`<p class="hint">${failure ?? words}</p>`;
    }
    return html`<div class="comparison" aria-busy=${!current}>
      <table aria-label=${say("panel.odds.label")}>
        ${choices.map((choice, index) => {
          const survives = current ? choice.survives : undefined;
          return html`<tr data-series=${seriesOf(index)}>
            <th scope="row">${this.#sayChoice(choice)}</th>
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
    </div>`;
  }

  #sayChoice({ kind, healer, spell }: Choice): string {
    return say(`panel.odds.choice.${kind}`, {
      healer: this.session.nameOf(healer ?? ""),
      spell: spell ? say(`spell.${spell}`) : "",
    });
  }

  #take({ id, details }: Creature, { healer, spell }: Choice): unknown {
    if (spell) return button(say("panel.odds.cast"), () => this.cast(spell), { kind: "quiet" });
    if (!healer) return nothing;
    const assigned = details.care?.healer === healer;
    return button(
      say(assigned ? "panel.odds.assigned" : "panel.odds.assign"),
      () => this.session.send([{ do: "assign", who: id, healer }]),
      { kind: "quiet", disabled: assigned },
    );
  }
}
