import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Creature } from "../../client/types";
import { say } from "../../words";
import { isAtRisk } from "../creatures";
import { HistoryList } from "../history/list";
import { SECTIONS, type Section } from "../host";
import { Comparison } from "../odds/comparison";
import { button, segments } from "../parts/controls";
import { sayCare } from "../parts/identity";
import { reveal } from "../parts/reveal";
import type { Session } from "../session";
import { Actions } from "./actions";
import { overrule } from "./overrule";
import { sheet } from "./sheet";

/** Everything about one creature, beneath its row. */
export class Drawer {
  readonly #actions: Actions;
  readonly #history: HistoryList;
  readonly #comparison: Comparison;

  constructor(
    readonly session: Session,
    readonly id: string,
    public section: Section,
  ) {
    this.#actions = new Actions(session);
    this.#history = new HistoryList(session, id);
    this.#comparison = new Comparison(session);
  }

  openForm(step: string): void {
    this.section = "act";
    this.#actions.choose(step);
  }

  render(creature: Creature): TemplateResult {
    const { host } = this.session;
    const offered = SECTIONS.filter((section) => section !== "odds" || isAtRisk(creature));
    const section = offered.includes(this.section) ? this.section : "act";
    const choose = (chosen: Section) => this.session.change(() => (this.section = chosen));
    const showToken = () => host.showToken?.(this.id);
    return html`<div class="drawer stack" ${ref(reveal)}>
      <div class="cluster">
        ${segments("panel.section", offered, section, choose)}
        <span class="hint trailing">${sayCare(this.session, creature)}</span>
        ${
          host.showToken
            ? button(say("panel.show_token"), showToken, { kind: "quiet", icon: "target" })
            : nothing
        }
      </div>
      ${this.#section(section, creature)}
    </div>`;
  }

  #section(section: Section, creature: Creature): unknown {
    switch (section) {
      case "act":
        return this.#actions.render([creature]);
      case "odds":
        return this.#comparison.render(creature);
      case "overrule":
        return overrule(this.session, [creature]);
      case "sheet":
        return sheet(this.session, [creature]);
      case "history":
        return html`${this.#history.render()}
          <div class="cluster">
            ${button(say("panel.history.download"), (event) => this.#download(event, creature), {
              kind: "quiet",
              icon: "download",
              hint: say("panel.history.download_hint"),
            })}
          </div>`;
    }
  }

  async #download({ target }: Event, { id, details }: Creature): Promise<void> {
    const link = (target as Element).ownerDocument.createElement("a");
    const { session } = this;
    const scenario = await session.attempt(session.client.ask({ type: "scenario", who: id }));
    if (!scenario) return;
    link.href = URL.createObjectURL(new Blob([scenario.text], { type: "application/yaml" }));
    link.download = `${details.name.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "creature"}.yaml`;
    link.click();
    URL.revokeObjectURL(link.href);
  }
}
