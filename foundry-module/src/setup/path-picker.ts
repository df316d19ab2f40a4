/** The GM picks where each value is from the fields of a real actor, and sees what would be read. */

import { html } from "lit";
import type { Manifest } from "../client/protocol";
import { wholeNumber } from "../foundry/api";
import { isMirrored } from "../sheets/counts";
import { ABILITIES, OTHER_VALUES, sizeNamed, UNLESS_GIVEN } from "../sheets/values";
import { type GenericSystem, isDash, valueAt } from "../systems/generic";
import { choosePaths, type Paths } from "../systems/generic/paths";
import { button } from "../widgets/button";
import { INJURED_ABILITIES } from "../widgets/injuries";
import { select } from "../widgets/select";
import { say } from "../words";

/** The values that need a path. Until the world has a ruleset, any of them might. */
function pathKeys(manifest: Manifest | null): string[] {
  const needed = manifest
    ? [
        ...(manifest.display.modifier?.abilities ?? []),
        ...Object.values(manifest.from_actor),
        ...Object.values(manifest.mirrors),
      ]
    : [...ABILITIES, ...OTHER_VALUES];
  return [...new Set(["current_hp", "hp", "temp_hp", ...needed])];
}

function fieldFor(names: Record<string, string> = {}, key: string): string | undefined {
  return Object.keys(names).find((field) => names[field] === key);
}

function labelOf(manifest: Manifest | null, key: string): string {
  const pool = fieldFor(manifest?.mirrors, key);
  if (pool?.includes("/")) {
    return say("system.paths.damage", { ability: say(`ability.${pool.split("/")[1]}`) });
  }
  if (pool) return say(`pool.${pool}`);
  const field = fieldFor(manifest?.from_actor, key);
  return say(!field && ABILITIES.includes(key) ? `ability.${key}` : `sheet.${field ?? key}`);
}

/** The actor's fields that could hold this value, by path. */
function candidates(actor: Actor, key: string): [string, unknown][] {
  const fits = (value: unknown): boolean =>
    key === "size" ? !!sizeNamed(value) : wholeNumber(value) !== undefined || isDash(value);
  const fields = foundry.utils.flattenObject({ system: { ...actor.system } });
  return Object.entries(fields).filter(([, value]) => fits(value));
}

function preview(actor: Actor, key: string, path: string): string | undefined {
  const value = valueAt(actor, key, path);
  if (value === null) return say("system.paths.no_score");
  return typeof value === "string" ? say(`size.${value}`) : value?.toString();
}

export class PathPicker {
  /** Nothing is saved until the GM says so: a half-chosen path would be written to. */
  #draft: Paths = {};
  #actorUuid = "";

  constructor(
    private readonly system: GenericSystem,
    private readonly redraw: () => void,
  ) {}

  /** Injuries change some values that no rule reads, and a sheet need not have those. */
  template(manifest: Manifest | null, hasInjuries: boolean) {
    const actors = game.actors.filter((it) => this.system.isCreature(it));
    const actor = actors.find(({ uuid }) => uuid === this.#actorUuid) ?? actors[0];
    if (!actor) return html`<p>${say("system.paths.no_actor")}</p>`;
    const isChanged = Object.entries(this.#draft).some(
      ([key, path]) => path !== this.system.pathOf(key),
    );
    const needed = pathKeys(manifest);
    const keys = new Set([...needed, ...(hasInjuries ? [...INJURED_ABILITIES, "speed"] : [])]);
    const row = (key: string) =>
      this.#row(actor, key, labelOf(manifest, key), key !== "temp_hp" && needed.includes(key));
    const example = say("system.paths.example");
    const names = actors.map(({ uuid, name }): [string, string] => [uuid, name]);
    const show = (uuid: string) => this.#update(() => (this.#actorUuid = uuid));
    return html`<label class="bleedout-system-row">
        <span>${example}</span> ${select(example, names, actor.uuid, show)}
      </label>
      <table class="bleedout-paths">
        <thead><tr>
          <th scope="col">${say("system.paths.value")}</th>
          <th scope="col">${say("system.paths.field")}</th>
          <th scope="col">${say("system.paths.reads")}</th>
        </tr></thead>
        <tbody>${[...keys].map(row)}</tbody>
      </table>
      <div class="bleedout-system-row">
        <small>${say(isChanged ? "system.paths.unsaved" : "system.paths.hint")}</small>
        ${button(say("system.paths.save"), () => this.#save(), { kind: "primary", disabled: !isChanged })}
      </div>`;
  }

  #row(actor: Actor, key: string, label: string, isNeeded: boolean) {
    const chosen = this.#draft[key] ?? this.system.pathOf(key);
    const short = (path: string) => path.replace(/^system\./, "");
    const options = new Map([["", say("system.paths.none")]]);
    if (chosen) options.set(chosen, short(chosen));
    for (const [path, value] of candidates(actor, key))
      options.set(path, `${short(path)} (${value})`);
    const reads = preview(actor, key, chosen);
    const choose = (path: string) => this.#update(() => (this.#draft[key] = path));
    const isOptional = !isNeeded || isMirrored(key) || key in UNLESS_GIVEN || chosen === "";
    return html`<tr>
      <th scope="row">${label}</th>
      <td>${select(label, [...options], chosen, choose)}</td>
      <td data-missing=${reads === undefined && !isOptional}>
        ${reads ?? say(isOptional ? "system.paths.unused" : "system.paths.missing")}
      </td>
    </tr>`;
  }

  #update(change: () => unknown): void {
    change();
    this.redraw();
  }

  async #save(): Promise<void> {
    await choosePaths(this.#draft);
    this.#draft = {};
    this.redraw();
  }
}
