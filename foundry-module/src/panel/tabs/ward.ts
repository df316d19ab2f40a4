/** What triage and downtime share: who is listed, and the choice of a healer for each. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { type Creature, isBirthright } from "../../service/types";
import { say } from "../../words";
import { healersAmong, healingBonus, worstFirst } from "../creatures";
import { signed } from "../parts/controls";
import { sayCondition } from "../parts/differences";
import { playerTag, portrait } from "../parts/identity";
import { pools } from "../parts/pools";
import type { Session } from "../session";

/** As many as the service works out odds for in one query. */
const MOST_PATIENTS = 50;
const MOST_HEALERS = 30;
const TELLING_CONDITIONS = ["dying", "bleeding", "stable"];

function sayState({ view }: Creature): string {
  const conditions = view.conditions.filter((each) => TELLING_CONDITIONS.includes(each));
  const level =
    isBirthright(view) && !conditions.includes(view.wound) && say(`wound.${view.wound}`);
  const treated = isBirthright(view) && view.treated ? ["treated"] : [];
  return [level, ...[...conditions, ...treated].map(sayCondition)].filter(Boolean).join(" · ");
}

export class Ward {
  patients: Creature[] = [];
  #healers: Creature[] = [];
  #others = 0;
  #unlisted = 0;
  #everyone = false;

  constructor(
    readonly session: Session,
    readonly needsCare: (creature: Creature) => boolean,
  ) {}

  /** The party, those in care and those whose time is held; all, if asked or with no party. */
  admit(): void {
    const { creatures } = this.session;
    const needy = creatures.filter(this.needsCare).sort(worstFirst);
    const hasParty = creatures.some(({ details }) => details.player);
    const held = new Set(this.session.world.held?.who);
    const party = needy.filter(
      ({ id, details }) => !hasParty || details.player || details.care || held.has(id),
    );
    const admitted = this.#everyone ? needy : party;
    this.#others = needy.length - party.length;
    this.patients = admitted.slice(0, MOST_PATIENTS);
    this.#unlisted = admitted.length - this.patients.length;
    this.#healers = healersAmong(creatures);
  }

  scopeSwitch(): unknown {
    if (this.#others === 0) return nothing;
    return html`<label class="flag">
      <input type="checkbox" .checked=${this.#everyone}
        @change=${() => this.session.change(() => (this.#everyone = !this.#everyone))} />
      ${say("panel.ward.others", { count: this.#others })}
    </label>`;
  }

  /** `note` goes under each name, and `controls` beside it. */
  list(note: (patient: Creature) => unknown, controls: (patient: Creature) => unknown): unknown {
    const { session } = this;
    const row = (patient: Creature) => {
      const { id, details } = patient;
      return html`<li class="creature" data-patient=${id} data-severity=${details.status.severity}
        ?data-player=${details.player}>
        <div class="line">
          ${portrait(session, patient)}
          <div class="about">
            <div class="title">
              <button type="button" class="name"
                @click=${() => session.surface.show({ creature: id })}>${details.name}</button>
              ${playerTag(patient)}<span class="state">${sayState(patient)}</span>
            </div>
            <div class="hint notes">${note(patient)}</div>
          </div>
          ${pools(patient)}
          <div class="controls">${controls(patient)}</div>
        </div>
      </li>`;
    };
    const unlisted = say("panel.ward.unlisted", { count: this.#unlisted });
    return html`<ul class="ward">${repeat(this.patients, ({ id }) => id, row)}</ul>
      ${this.#unlisted ? html`<p class="hint padded">${unlisted}</p>` : nothing}`;
  }

  /** `worth` adds words to a healer's name, such as the odds in their hands. */
  healerSelect(
    role: "healer" | "carer",
    { details: { name } }: Creature,
    chosen: string | null,
    choose: (healer: string | null) => unknown,
    worth: (healer: string | null) => string = () => "",
  ): TemplateResult {
    const option = (id: string | null, text: string) =>
      html`<option value=${id ?? ""} .selected=${live(id === chosen)}>
        ${[text, worth(id)].filter(Boolean).join(" · ")}
      </option>`;
    const offered = this.#healers.filter(({ id }, place) => place < MOST_HEALERS || id === chosen);
    return html`<select aria-label=${say(`panel.ward.${role}.label`, { name })}
      @change=${({ target }: Event) => choose((target as HTMLSelectElement).value || null)}>
      ${option(null, say(`panel.ward.${role}.nobody`))}
      ${offered.map((each) => option(each.id, `${each.details.name} ${signed(healingBonus(each))}`))}
    </select>`;
  }

  healerAdvice(): unknown {
    if (this.#healers.length) return nothing;
    return html`<p class="hint padded">${say("panel.ward.no_healers")}</p>`;
  }
}
