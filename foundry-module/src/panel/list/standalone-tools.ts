/** For a game without Foundry: adding creatures and passing time. */
import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { AddStep } from "../../client/protocol";
import { randomId } from "../../client/random-id";
import { button, submitButton } from "../../widgets/button";
import { say } from "../../words";
import type { PanelContext } from "../context";
import { cancelButton } from "../parts/controls";
import {
  choicesOf,
  type Field,
  focusFirstField,
  readFields,
  renderField,
  submitting,
  type Values,
} from "../parts/fields";

/** Short enough to leave room for a number. */
const NAME: Field = { name: "name", kind: "text", required: true, max: 190 };
const COUNT: Field = { name: "count", kind: "number", required: true, value: 1, min: 1, max: 200 };
const PLAYER: Field = { name: "player", kind: "flag", label: "panel.mark.player" };
const SPAN: Field[] = [
  { name: "span", kind: "number", required: true, value: 1, min: 1, max: 1_000_000 },
  {
    name: "unit",
    kind: "choice",
    choices: choicesOf("panel.unit", ["rounds", "minutes", "hours"]),
    value: "minutes",
  },
];

export class StandaloneTools {
  #open: "add" | "time" | null = null;

  constructor(
    readonly panel: PanelContext,
    readonly onAdded: () => void,
  ) {}

  buttons(): TemplateResult {
    const { world, client } = this.panel;
    const disabled = world.settings.paused || client.creatures.size === 0;
    const look = { kind: "primary", disabled } as const;
    return html`<div class="cluster trailing">
      ${this.#opener("add", "plus")}${this.#opener("time", "clock", disabled)}
      ${button(say("panel.table.round"), () => void this.#advance(1), look)}
    </div>`;
  }

  form(): unknown {
    if (this.#open === "add") return this.#addForm();
    return this.#open === "time" ? this.#timeForm() : nothing;
  }

  #opener(tool: "add" | "time", icon: "plus" | "clock", disabled = false): TemplateResult {
    const expanded = this.#open === tool;
    const toggle = () => this.#show(expanded ? null : tool);
    return button(say(`panel.table.${tool}`), toggle, { icon, expanded, disabled });
  }

  #show(tool: "add" | "time" | null): void {
    this.panel.update(() => (this.#open = tool));
  }

  #advance(rounds: number) {
    return this.panel.send([{ do: "advance", rounds }]);
  }

  #timeForm(): TemplateResult {
    const pass = submitting(async (form) => {
      const { span, unit } = readFields(form, SPAN);
      const round = this.panel.world.round_seconds;
      const seconds = unit === "hours" ? 3_600 : unit === "minutes" ? 60 : round;
      if (await this.#advance(Math.ceil((Number(span) * seconds) / round))) this.#show(null);
    });
    return html`<form class="inset" aria-label=${say("panel.table.time")} ${ref(focusFirstField)}
      @submit=${pass}>
      ${SPAN.map(renderField)}${submitButton(say("panel.table.pass"))}
      ${cancelButton(() => this.#show(null))}
      <p class="hint">${say("panel.table.never_heals")}</p>
    </form>`;
  }

  #addForm(): TemplateResult {
    const sheet = this.panel.manifest.sheet.map((field) => ({
      ...field,
      required: field.required || field.name === "hp",
    }));
    const add = submitting(async (form) => {
      const { name, count, player } = readFields(form, [NAME, COUNT, PLAYER]);
      if (!name) return this.panel.showErrors(say("panel.table.nameless"));
      const values: Values = {
        ...readFields(form, sheet),
        important: player === true,
      };
      const steps = this.#names(String(name), Number(count)).map(
        (each): AddStep => ({
          do: "add",
          who: randomId(),
          name: each,
          player: player === true,
          sheet: values as AddStep["sheet"],
        }),
      );
      if (!(await this.panel.send(steps))) return;
      this.onAdded();
      this.#show(null);
    });
    return html`<form class="inset stack" aria-label=${say("panel.table.adding")}
      ${ref(focusFirstField)} @submit=${add}>
      <div class="cluster">${[NAME, COUNT, PLAYER].map(renderField)}</div>
      <div class="cluster">${sheet.map(renderField)}</div>
      <div class="cluster">
        ${submitButton(say("panel.table.adding"))}${cancelButton(() => this.#show(null))}
      </div>
    </form>`;
  }

  /** Several of a kind are numbered, passing over the numbers already in use. */
  #names(name: string, count: number): string[] {
    const taken = new Set(this.panel.creatures.map(({ details }) => details.name));
    if (count === 1 && !taken.has(name)) return [name];
    const names: string[] = [];
    for (let number = taken.has(name) ? 2 : 1; names.length < count; number++) {
      if (!taken.has(`${name} ${number}`)) names.push(`${name} ${number}`);
    }
    return names;
  }
}
