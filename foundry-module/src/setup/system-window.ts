/** The "Game system" window: conflicts, paths, Check this world, and Leave. */

import { html, nothing } from "lit";
import { UNREADABLE_HOOKS, unreadableActors } from "../actors/unreadable";
import { documentHooks, listen } from "../foundry/api";
import { LitWindow } from "../foundry/lit-window";
import { type Conflict, switchBackOn } from "../foundry/switched-off";
import { worldConflicts } from "../other-modules/conflicts";
import { gameSystem } from "../systems";
import { isGeneric, unknownSystem } from "../systems/generic";
import type { Table } from "../table/table";
import { button } from "../widgets/button";
import { ignoreDoublePresses } from "../widgets/double-press";
import { badge } from "../widgets/view";
import { say } from "../words";
import { type CheckLine, WorldCheck } from "./check";
import { PathPicker } from "./path-picker";

function section(title: string, content: unknown) {
  return html`<section aria-label=${say(title)}><h2>${say(title)}</h2>${content}</section>`;
}

function checkLine({ name, outcome, cause }: CheckLine) {
  return html`<li>
    ${badge({ text: say(`system.check.${outcome}`), tone: outcome === "passed" ? "well" : "grave" })}
    <span>${name}${cause && html`<small>${cause}</small>`}</span>
  </li>`;
}

function unreadableList(actors: Actor[]) {
  const names = new Set(actors.map((actor) => actor.token?.name ?? actor.name));
  return html`<p>${say("system.unreadable.hint")}</p>
    <ul class="bleedout-unreadable">${[...names].map((name) => html`<li>${name}</li>`)}</ul>`;
}

export class SystemWindow extends LitWindow {
  readonly #picker: PathPicker | undefined;
  #check: WorldCheck | undefined;

  constructor(private readonly table: Table) {
    super({ id: "system", title: "system.title", width: 560 });
    const system = gameSystem();
    this.#picker = isGeneric(system) ? new PathPicker(system, () => this.refresh()) : undefined;
    table.on("state", () => this.refresh());
    for (const hook of [...UNREADABLE_HOOKS, ...documentHooks("Setting")]) {
      listen(hook, () => this.refresh());
    }
  }

  async check(): Promise<void> {
    if (this.#check?.isRunning) return;
    this.#check = new WorldCheck(this.table, () => this.refresh());
    await this.#check.run();
  }

  protected template() {
    const system = gameSystem();
    const conflicts = worldConflicts();
    const unreadable = unreadableActors();
    const intro = system === unknownSystem ? "unknown" : this.#picker ? "by_paths" : "known";
    const facts = { system: game.system.title, version: game.system.version };
    return html`<div class="bleedout-system">
      <p>${say(`system.intro.${intro}`, facts)}</p>
      ${conflicts.length > 0 ? section("system.conflicts.title", this.#conflicts(conflicts)) : nothing}
      ${unreadable.length > 0 ? section("system.unreadable.title", unreadableList(unreadable)) : nothing}
      ${this.#picker ? section("system.paths.title", this.#picker.template(this.table.manifest, !!this.table.client?.world?.options.injuries)) : nothing}
      ${section("system.check.title", this.#checkResults())}
      ${section(
        "system.leave.title",
        html`<div class="bleedout-system-row">
          <span>${say("system.leave.hint")}</span>
          ${button(say("system.leave.button"), () => this.#leave())}
        </div>`,
      )}
    </div>`;
  }

  #conflicts(conflicts: Conflict[]) {
    return conflicts.map(({ text, fix }) => {
      const name = `${say("system.conflicts.fix")}: ${text}`;
      return html`<div class="bleedout-system-row bleedout-note" data-tone="hurt">
        <span>${text}</span>
        ${fix ? button(say("system.conflicts.fix"), () => fix().then(() => this.refresh()), { name }) : nothing}
      </div>`;
    });
  }

  #checkResults() {
    const check = this.#check;
    const { failed = [], passed = [] } = Object.groupBy(check?.lines ?? [], (it) => it.outcome);
    const count = failed.length;
    let summary = count > 0 ? "some_failed" : "all_passed";
    if (!check) summary = "hint";
    else if (check.isRunning) summary = "running";
    return html`<div class="bleedout-system-row">
        <span role="status">${say(`system.check.${summary}`, { count })}</span>
        ${check && !check.isRunning ? button(say("system.check.copy"), () => this.#copy(check)) : nothing}
        ${button(say("system.check.button"), () => this.check(), { kind: check ? undefined : "primary" })}
      </div>
      ${check ? html`<ul class="bleedout-check">${[...failed, ...passed].map(checkLine)}</ul>` : nothing}`;
  }

  async #copy(check: WorldCheck): Promise<void> {
    await game.clipboard.copyPlainText(check.report());
    ui.notifications?.info(say("system.check.copied"));
  }

  async #leave(): Promise<void> {
    const sure = await foundry.applications.api.DialogV2.confirm({
      window: { title: "BLEEDOUT.system.leave.title" },
      content: `<p>${say("system.leave.question")}</p>`,
      rejectClose: false,
      // The dialog may open under the pointer, in the middle of a double click.
      render: (_event: Event, dialog: foundry.applications.api.DialogV2) =>
        ignoreDoublePresses(dialog.element),
    });
    if (!sure) return;
    await this.table.leave();
    await switchBackOn();
    await this.close();
    ui.notifications?.info(say("system.leave.done"));
  }
}
