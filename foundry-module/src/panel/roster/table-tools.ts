/** What a virtual table would do, for a game that has none: bring creatures in and pass time. */
import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { AddStep } from "../../client/protocol";
import { randomId } from "../../client/random-id";
import { say } from "../../words";
import { button, cancelButton, submitButton } from "../parts/controls";
import {
  type Field,
  focusFirstField,
  readFields,
  renderField,
  submitting,
  type Values,
} from "../parts/fields";
import { FORMS, MOST_ROUNDS } from "../ruleset-forms";
import type { Session } from "../session";

const NAME: Field = { name: "name", kind: "text", required: true, max: 190 };
const COUNT: Field = { name: "count", kind: "number", required: true, value: 1, min: 1, max: 200 };
const PLAYER: Field = { name: "player", kind: "flag", label: "panel.mark.player" };
const SPAN: Field[] = [
  { name: "span", kind: "number", required: true, value: 1, min: 1, max: MOST_ROUNDS },
  {
    name: "unit",
    kind: "choice",
    words: "panel.unit",
    choices: ["rounds", "minutes", "hours"],
    value: "minutes",
  },
];

export class TableTools {
  #open: "add" | "time" | null = null;

  constructor(
    readonly session: Session,
    readonly onAdded: () => void,
  ) {}

  buttons(): TemplateResult {
    const { world, client } = this.session;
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
    this.session.change(() => (this.#open = tool));
  }

  #advance(rounds: number) {
    return this.session.send([{ do: "advance", rounds }]);
  }

  #timeForm(): TemplateResult {
    const pass = submitting(async (form) => {
      const { span, unit } = readFields(form, SPAN);
      const round = this.session.world.round_seconds;
      const seconds = unit === "hours" ? 3_600 : unit === "minutes" ? 60 : round;
      if (await this.#advance((Number(span) * seconds) / round)) this.#show(null);
    });
    return html`<form class="inset" aria-label=${say("panel.table.time")} ${ref(focusFirstField)}
      @submit=${pass}>
      ${SPAN.map(renderField)}${submitButton(say("panel.table.pass"))}
      ${cancelButton(() => this.#show(null))}
      <p class="hint">${say("panel.table.never_heals")}</p>
    </form>`;
  }

  #addForm(): TemplateResult {
    const { sheet: all, importance } = FORMS[this.session.world.ruleset];
    const sheet = all.map((field) => ({ ...field, required: field.name === "hp" }));
    const add = submitting(async (form) => {
      const { name, count, player } = readFields(form, [NAME, COUNT, PLAYER]);
      if (!name) return this.session.tell([say("panel.table.nameless")]);
      const values: Values = {
        ...readFields(form, sheet),
        ...(importance && { important: player }),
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
      if (!(await this.session.send(steps))) return;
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
    const taken = new Set(this.session.creatures.map(({ details }) => details.name));
    if (count === 1 && !taken.has(name)) return [name];
    const names: string[] = [];
    for (let number = taken.has(name) ? 2 : 1; names.length < count; number++) {
      if (!taken.has(`${name} ${number}`)) names.push(`${name} ${number}`);
    }
    return names;
  }
}
