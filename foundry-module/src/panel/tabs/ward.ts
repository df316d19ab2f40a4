/** What triage and downtime share: who is listed, and the choice of a healer for each. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import type { Creature } from "../../service/types";
import { say } from "../../words";
import { healersAmong, healingBonus, worstFirst } from "../creatures";
import { signed } from "../parts/controls";
import { playerTag, portrait } from "../parts/identity";
import { sayState } from "../parts/names";
import { pools } from "../parts/pools";
import type { Session } from "../session";

/** As many as the service works out odds for in one query. */
const MOST_PATIENTS = 50;
const MOST_HEALERS = 30;

/** Player characters and those in care; everyone, in a world with no party. */
export function partyAmong(creatures: Creature[]): Creature[] {
  if (!creatures.some(({ details }) => details.player)) return creatures;
  return creatures.filter(({ details }) => details.player || details.care);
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

  /** The party, or all if asked. NPCs whose time is held come too, unless the party's is. */
  admit(): void {
    const { client, creatures, world } = this.session;
    const held = world.held?.who.flatMap((id) => client.creatures.get(id) ?? []) ?? [];
    const ours = new Set(partyAmong(creatures));
    const expected = held.some((each) => ours.has(each)) ? ours : new Set([...ours, ...held]);
    const needy = creatures.filter(this.needsCare).sort(worstFirst);
    const party = needy.filter((each) => expected.has(each));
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

  get hasHealers(): boolean {
    return this.#healers.length > 0;
  }
}
