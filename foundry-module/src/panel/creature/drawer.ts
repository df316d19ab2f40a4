import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Creature } from "../../client/types";
import { button } from "../../widgets/button";
import { download } from "../../widgets/download";
import { reveal } from "../../widgets/reveal";
import { say } from "../../words";
import type { PanelContext } from "../context";
import { isAtRisk } from "../creatures";
import { HistoryList } from "../history/list";
import { SECTIONS, type Section } from "../host";
import { Comparison } from "../odds/comparison";
import { segments } from "../parts/controls";
import { sayCare } from "../parts/identity";
import { Actions } from "./actions";
import { Injuries } from "./injuries";
import { overrule } from "./overrule";
import { sheet } from "./sheet";

/** Everything about one creature, beneath its row. */
export class Drawer {
  readonly #actions: Actions;
  readonly #injuries: Injuries;
  readonly #history: HistoryList;
  readonly #comparison: Comparison;

  constructor(
    readonly panel: PanelContext,
    readonly id: string,
    public section: Section,
  ) {
    this.#actions = new Actions(panel);
    this.#injuries = new Injuries(panel);
    this.#history = new HistoryList(panel, id);
    this.#comparison = new Comparison(panel);
  }

  openForm(step: string): void {
    this.section = "act";
    this.#actions.choose(step);
  }

  render(creature: Creature): TemplateResult {
    const { host, world } = this.panel;
    const isOffered: Partial<Record<Section, boolean>> = {
      odds: isAtRisk(creature),
      injuries: world.options.injuries !== null || creature.injuries.length > 0,
    };
    const offered = SECTIONS.filter((section) => isOffered[section] ?? true);
    const section = offered.includes(this.section) ? this.section : "act";
    const choose = (chosen: Section) => this.panel.update(() => (this.section = chosen));
    const showToken = () => host.showToken?.(this.id);
    return html`<div class="drawer stack" ${ref(reveal)}>
      <div class="cluster">
        ${segments("panel.section", offered, section, choose)}
        <span class="hint trailing">${sayCare(this.panel, creature)}</span>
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
      case "injuries":
        return this.#injuries.render(creature);
      case "overrule":
        return overrule(this.panel, [creature]);
      case "sheet":
        return sheet(this.panel, [creature]);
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
    const { panel } = this;
    const page = (target as Element).ownerDocument;
    const scenario = await panel.attempt(panel.client.ask({ type: "scenario", who: id }));
    if (scenario) download(page, details.name, "yaml", new Blob([scenario.text]));
  }
}
