/** What triage and downtime share: who is listed, and the choice of a healer for each. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import type { Creature } from "../../client/types";
import { say } from "../../words";
import { healersAmong, worstFirst } from "../creatures";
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

const option = (id: string | null, text: string, selected: boolean): TemplateResult =>
  html`<option value=${id ?? ""} .selected=${live(selected)}>${text}</option>`;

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

  /** `figures` has the patient's odds with each healer who could take it now, and with none. */
  healerSelect(
    { id: who, details }: Creature,
    figures: Map<string | null, string>,
  ): TemplateResult {
    const { session } = this;
    const { care } = details;
    const waitsFor = care?.state === "waiting" ? care.healer : null;
    const working = waitsFor ? undefined : (care?.healer ?? null);
    const offered = this.#offered([...figures.keys(), care?.healer ?? null]);
    const isBusy = (healer: string) =>
      session.creatures.some((each) => each.id !== who && each.details.care?.healer === healer);
    const shared = offered.filter((id) => id === waitsFor || (id !== working && isBusy(id)));
    const takingOver = (id: string | null) => {
      const name = id === null ? say("panel.ward.healer.nobody") : this.#sayHealer(id, who);
      return option(id, [name, figures.get(id)].filter(Boolean).join(" · "), id === working);
    };
    const asWell = (id: string) =>
      option(id, say("panel.ward.as_well", { name: this.#sayHealer(id, who) }), id === waitsFor);
    const assign = ({ target }: Event) => {
      const { value, selectedOptions } = target as HTMLSelectElement;
      const queue = Boolean(selectedOptions[0]?.closest("optgroup"));
      session.send([{ do: "assign", who, healer: value || null, queue }]);
    };
    return html`<select aria-label=${say("panel.ward.healer.label", { name: details.name })}
      @change=${assign}>
      ${[null, ...offered].map(takingOver)}
      ${
        shared.length
          ? html`<optgroup label=${say("panel.ward.shared")}>${shared.map(asWell)}</optgroup>`
          : nothing
      }
    </select>`;
  }

  carerSelect(
    { id: who, details: { name } }: Creature,
    chosen: string | null,
    choose: (carer: string | null) => unknown,
  ): TemplateResult {
    return html`<select aria-label=${say("panel.ward.carer.label", { name })}
      @change=${({ target }: Event) => choose((target as HTMLSelectElement).value || null)}>
      ${option(null, say("panel.ward.carer.nobody"), chosen === null)}
      ${this.#offered([chosen]).map((id) => option(id, this.#sayHealer(id, who), id === chosen))}
    </select>`;
  }

  /** The best of those who can work now, and these besides. */
  #offered(besides: (string | null)[]): string[] {
    const best = this.#healers.slice(0, MOST_HEALERS).map(({ id }) => id);
    return [...new Set([...best, ...besides.filter((id) => id !== null)])];
  }

  #sayHealer(id: string, patient: string): string {
    const { creatures } = this.session.client;
    const details = creatures.get(id)?.details;
    const care = creatures.get(patient)?.details.care;
    const known = details?.name ?? (care?.healer === id ? care.healer_name : "");
    const name = known || say("panel.care.former_healer");
    const bonus = details?.status.healer ? ` ${signed(details.status.healer.bonus)}` : "";
    return (id === patient ? say("panel.ward.self", { name }) : name) + bonus;
  }

  get hasHealers(): boolean {
    return this.#healers.length > 0;
  }
}
