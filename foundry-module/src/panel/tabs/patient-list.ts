/** What triage and downtime share: who is listed, and the choice of a healer for each. */
import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Creature } from "../../client/types";
import { option } from "../../widgets/select";
import { say, signed } from "../../words";
import type { PanelContext } from "../context";
import { healersAmong, worstFirst } from "../creatures";
import { checkbox, hint } from "../parts/controls";
import { playerTag, portrait } from "../parts/identity";
import { pools } from "../parts/pools";
import { sayState } from "../parts/state";

/** As many as the service works out odds for in one query. */
const MOST_PATIENTS = 50;
const MOST_HEALERS = 30;

/** Player characters and those in care; everyone, in a world with no party. */
export function partyAmong(creatures: Creature[]): Creature[] {
  if (!creatures.some(({ details }) => details.player)) return creatures;
  return creatures.filter(({ details }) => details.player || details.care);
}

export class PatientList {
  patients: Creature[] = [];
  healers: Creature[] = [];
  #others = 0;
  #unlisted = 0;
  #everyone = false;

  constructor(
    readonly panel: PanelContext,
    readonly needsCare: (creature: Creature) => boolean,
  ) {}

  /** Lists the party, or everyone if asked. If time is held back only from NPCs, they come too. */
  refresh(): void {
    const { client, creatures, world, manifest } = this.panel;
    const held = world.held?.who.flatMap((id) => client.creatures.get(id) ?? []) ?? [];
    const ours = new Set(partyAmong(creatures));
    const expected = held.some((each) => ours.has(each)) ? ours : new Set([...ours, ...held]);
    const needy = creatures.filter(this.needsCare).sort(worstFirst(manifest));
    const party = needy.filter((each) => expected.has(each));
    const listed = this.#everyone ? needy : party;
    this.#others = needy.length - party.length;
    this.patients = listed.slice(0, MOST_PATIENTS);
    this.#unlisted = listed.length - this.patients.length;
    this.healers = healersAmong(creatures);
  }

  npcSwitch(): unknown {
    if (this.#others === 0) return nothing;
    const toggle = () => this.panel.update(() => (this.#everyone = !this.#everyone));
    return checkbox(say("panel.patients.others", { count: this.#others }), this.#everyone, toggle);
  }

  /** `note` goes under each name, and `controls` beside it. */
  render(note: (patient: Creature) => unknown, controls: (patient: Creature) => unknown): unknown {
    const { panel } = this;
    const row = (patient: Creature) => {
      const { id, details } = patient;
      return html`<li class="creature" data-patient=${id} data-severity=${details.status.severity}
        ?data-player=${details.player}>
        <div class="line">
          ${portrait(panel, patient)}
          <div class="about">
            <div class="title">
              <button type="button" class="name"
                @click=${() => panel.show({ creature: id })}>${details.name}</button>
              ${playerTag(patient)}<span class="state">${sayState(panel.manifest, patient)}</span>
            </div>
            <div class="hint notes">${note(patient)}</div>
          </div>
          ${pools(panel.manifest, patient)}
          <div class="controls">${controls(patient)}</div>
        </div>
      </li>`;
    };
    const unlisted = say("panel.patients.unlisted", { count: this.#unlisted });
    return html`<ul class="patients">${repeat(this.patients, ({ id }) => id, row)}</ul>
      ${hint(this.#unlisted > 0 && unlisted)}`;
  }

  /** `chances` has the patient's odds with each healer who could take it now, and with none. */
  healerSelect(
    { id: who, details }: Creature,
    chances: Map<string | null, string>,
  ): TemplateResult {
    const { panel } = this;
    const { care } = details;
    const waitsFor = care?.state === "waiting" ? care.healer : null;
    const working = waitsFor ? undefined : (care?.healer ?? null);
    const offered = this.#offered([...chances.keys(), care?.healer ?? null]);
    const isBusy = (healer: string) =>
      panel.creatures.some((each) => each.id !== who && each.details.care?.healer === healer);
    const shared = offered.filter((id) => id === waitsFor || (id !== working && isBusy(id)));
    const takingOver = (id: string | null) => {
      const name = id === null ? say("panel.patients.no_healer") : this.#sayHealer(id, who);
      return option(id ?? "", [name, chances.get(id)].filter(Boolean).join(" · "), id === working);
    };
    const asWell = (id: string) => {
      const name = this.#sayHealer(id, who);
      return option(id, say("panel.patients.as_well", { name }), id === waitsFor);
    };
    const assign = ({ target }: Event) => {
      const { value, selectedOptions } = target as HTMLSelectElement;
      const queue = Boolean(selectedOptions[0]?.closest("optgroup"));
      panel.send([{ do: "assign", who, healer: value || null, queue }]);
    };
    return html`<select aria-label=${say("panel.patients.healer", { name: details.name })}
      @change=${assign}>
      ${[null, ...offered].map(takingOver)}
      ${
        shared.length
          ? html`<optgroup label=${say("panel.patients.shared")}>${shared.map(asWell)}</optgroup>`
          : nothing
      }
    </select>`;
  }

  /** The options for a patient's carer. */
  carers({ id: who }: Creature, chosen: string | null = null): [id: string, text: string][] {
    const named = (id: string): [string, string] => [id, this.#sayHealer(id, who)];
    return [["", say("panel.patients.no_carer")], ...this.#offered([chosen]).map(named)];
  }

  /** The ids of the best available healers, plus those in `besides`. */
  #offered(besides: (string | null)[]): string[] {
    const best = this.healers.slice(0, MOST_HEALERS).map(({ id }) => id);
    return [...new Set([...best, ...besides.filter((id) => id !== null)])];
  }

  #sayHealer(id: string, patient: string): string {
    const { creatures } = this.panel.client;
    const details = creatures.get(id)?.details;
    const care = creatures.get(patient)?.details.care;
    const known = details?.name ?? (care?.healer === id ? care.healer_name : "");
    const name = known || say("panel.care.former_healer");
    const bonus = details?.status.healer ? ` ${signed(details.status.healer.bonus)}` : "";
    return (id === patient ? say("panel.patients.self", { name }) : name) + bonus;
  }
}
