/** The GM picks where each value is from the fields of a real actor, and sees what would be read. */
import { html } from "lit";
import { live } from "lit/directives/live.js";
import type { RulesetName } from "../client/types";
import { numberAt, wholeNumber } from "../foundry/api";
import { unpenalised } from "../sheets/modifier";
import { sizeNamed } from "../sheets/values";
import { type GenericSystem, isDash, valuesAt } from "../systems/generic";
import { choosePaths, type PathKey, type Paths, pathKeys } from "../systems/generic/paths";
import { button } from "../widgets/button";
import { say } from "../words";

function label(key: PathKey): string {
  return say(key === "dex" ? "ability.dex" : `sheet.${key}`);
}

/** The actor's fields that could hold this value, by path. */
function candidates(actor: Actor, key: PathKey): [string, unknown][] {
  const fits = (value: unknown): boolean =>
    key === "size" ? !!sizeNamed(value) : wholeNumber(value) !== undefined || isDash(value);
  const fields = foundry.utils.flattenObject({ system: { ...actor.system } });
  return Object.entries(fields).filter(([, value]) => fits(value));
}

function preview(actor: Actor, paths: Paths, key: PathKey): string | undefined {
  const values = {
    ...valuesAt(actor, paths),
    current_hp: numberAt(actor, paths.current_hp),
    hp: numberAt(actor, paths.hp),
    temp_hp: numberAt(actor, paths.temp_hp),
    dex: unpenalised(actor, paths.dex),
  };
  const value = values[key];
  if (value === null) return say("system.paths.no_score");
  return typeof value === "string" ? say(`size.${value}`) : value?.toString();
}

export class PathPicker {
  /** Nothing is saved until the GM says so: a half-chosen path would be written to. */
  #draft: Partial<Paths> = {};
  #actorUuid = "";

  constructor(
    private readonly system: GenericSystem,
    private readonly redraw: () => void,
  ) {}

  template(ruleset: RulesetName | undefined) {
    const actors = game.actors.filter((it) => this.system.isCreature(it));
    const actor = actors.find(({ uuid }) => uuid === this.#actorUuid) ?? actors[0];
    if (!actor) return html`<p>${say("system.paths.no_actor")}</p>`;
    const saved = this.system.paths();
    const paths = { ...saved, ...this.#draft };
    const keys = pathKeys(ruleset);
    const isChanged = keys.some((key) => paths[key] !== saved[key]);
    return html`<label class="bleedout-system-row"><span>${say("system.paths.example")}</span>
        <select @change=${this.#onChoice((uuid) => (this.#actorUuid = uuid))}>
          ${actors.map((it) => html`<option value=${it.uuid} .selected=${live(it === actor)}>${it.name}</option>`)}
        </select>
      </label>
      <table class="bleedout-paths">
        <thead><tr>
          <th scope="col">${say("system.paths.value")}</th>
          <th scope="col">${say("system.paths.field")}</th>
          <th scope="col">${say("system.paths.reads")}</th>
        </tr></thead>
        <tbody>${keys.map((key) => this.#row(actor, paths, key))}</tbody>
      </table>
      <div class="bleedout-system-row">
        <small>${say(isChanged ? "system.paths.unsaved" : "system.paths.hint")}</small>
        ${button(say("system.paths.save"), () => this.#save(), { kind: "primary", disabled: !isChanged })}
      </div>`;
  }

  #row(actor: Actor, paths: Paths, key: PathKey) {
    const short = (path: string) => path.replace(/^system\./, "");
    const options = new Map([["", say("system.paths.none")]]);
    if (paths[key]) options.set(paths[key], short(paths[key]));
    for (const [path, value] of candidates(actor, key))
      options.set(path, `${short(path)} (${value})`);
    const reads = preview(actor, paths, key);
    const isOptional = key === "temp_hp" || paths[key] === "";
    return html`<tr>
      <th scope="row">${label(key)}</th>
      <td><select aria-label=${label(key)} @change=${this.#onChoice((path) => (this.#draft[key] = path))}>
        ${[...options].map(([path, text]) => html`<option value=${path} .selected=${live(path === paths[key])}>${text}</option>`)}
      </select></td>
      <td data-missing=${reads === undefined && !isOptional}>
        ${reads ?? say(isOptional ? "system.paths.unused" : "system.paths.missing")}
      </td>
    </tr>`;
  }

  #onChoice(choose: (value: string) => unknown): (event: Event) => void {
    return ({ target }) => {
      choose((target as HTMLSelectElement).value);
      this.redraw();
    };
  }

  async #save(): Promise<void> {
    await choosePaths(this.#draft);
    this.#draft = {};
    this.redraw();
  }
}
