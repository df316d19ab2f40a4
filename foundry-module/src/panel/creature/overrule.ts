import { html, nothing, type TemplateResult } from "lit";
import type { Creature, Step } from "../../client/types";
import { button, submitButton } from "../../widgets/button";
import { sayCondition } from "../../widgets/view";
import { namesOf } from "../../widgets/waits";
import { say } from "../../words";
import type { PanelContext } from "../context";
import { idsOf, isDead } from "../creatures";
import { caution } from "../parts/controls";
import {
  choicesOf,
  type Field,
  REASON,
  readFields,
  reasonIn,
  renderField,
  submitting,
  type Values,
} from "../parts/fields";
import { waitingView } from "../parts/waiting";

function poolFields(panel: PanelContext, [first, ...others]: Creature[]): Field[] {
  const view = first && others.length === 0 ? waitingView(first) : null;
  return panel.manifest.pools
    .filter(({ name }) => view?.[name] !== null)
    .map((field) => ({ ...field, placeholder: String(view?.[field.name] ?? "") }));
}

/** A list is emptied by typing 0, since a blank means "leave it as it is". */
const withoutZeros = (set: Values): Values =>
  Object.fromEntries(
    Object.entries(set).map(([name, value]) => [
      name,
      Array.isArray(value) ? value.filter(Boolean) : value,
    ]),
  );

export function overrule(panel: PanelContext, creatures: Creature[]): TemplateResult {
  const pools = poolFields(panel, creatures);
  const conditions = Object.keys(panel.manifest.conditions).filter((name) => name !== "dead");
  const choices = choicesOf("condition", conditions);
  const condition: Field = { name: "condition", kind: "choice", choices, value: conditions[0] };
  const hasTypedPools = (form: HTMLFormElement) => Object.keys(readFields(form, pools)).length > 0;
  const sender = (targets: Creature[], step: (form: HTMLFormElement) => Step) =>
    submitting(async (form) => {
      const reason = reasonIn(form);
      const made = { ...step(form), who: idsOf(targets) };
      const sent = await panel.send([made.do === "override" ? { ...made, reason } : made], reason);
      // Clearing the form must not lose pools that were typed and have not been set yet.
      return sent && ("set" in made || !hasTypedPools(form));
    });
  const override = (targets: Creature[], fields: (form: HTMLFormElement) => object) =>
    sender(targets, (form) => ({ do: "override", ...fields(form) }));

  const setPools = override(creatures, (form) => ({
    set: withoutZeros(readFields(form, pools)),
  }));
  const submit = (event: SubmitEvent) => {
    if (hasTypedPools(event.target as HTMLFormElement)) return setPools(event);
    event.preventDefault();
    return panel.showErrors(say("panel.overrule.blank"));
  };
  const force = (on: boolean) => {
    const chosen = (form: HTMLFormElement) => String(readFields(form, [condition]).condition);
    const send = override(creatures, (form) => ({ force: { [chosen(form)]: on } }));
    return button(say(on ? "panel.overrule.force_on" : "panel.overrule.force_off"), send);
  };
  const forced = new Set(creatures.flatMap(({ details }) => Object.keys(details.status.forced)));
  const release = (name: string) => {
    const targets = creatures.filter(({ details }) => name in details.status.forced);
    const send = override(targets, () => ({ release: [name] }));
    const label = say("panel.overrule.release", { condition: sayCondition(name) });
    return button(label, send, { icon: "lock" });
  };
  const living = creatures.filter((each) => !isDead(each));
  const fates = {
    stabilise: living.filter(({ details }) => details.status.at_risk),
    revive: creatures.filter(isDead),
    kill: living,
  };
  const fateButton = ([fate, targets]: [string, Creature[]]) => {
    const send = override(targets, () => ({ fate }));
    const kind = fate === "kill" ? "danger" : undefined;
    return targets.length ? button(say(`panel.overrule.${fate}`), send, { kind }) : nothing;
  };
  const waiting = namesOf(creatures.filter(({ details }) => details.prompt));
  const paused = creatures.every(({ details }) => details.paused);

  return html`<form class="stack" aria-label=${say("panel.section.overrule")} @submit=${submit}>
    <div class="cluster">${renderField(REASON)}</div>
    <div class="cluster">${pools.map(renderField)}${submitButton(say("panel.overrule.set"))}</div>
    ${caution(waiting && say("panel.overrule.waiting", { names: waiting }))}
    <div class="cluster" ?hidden=${conditions.length === 0}>
      ${renderField(condition)}${force(true)}${force(false)}${[...forced].map(release)}
    </div>
    <div class="cluster">
      ${button(
        say(paused ? "panel.overrule.resume" : "panel.overrule.pause"),
        sender(creatures, () => ({ do: "mark", who: [], paused: !paused })),
        { icon: paused ? "play" : "pause" },
      )}
      ${Object.entries(fates).map(fateButton)}
    </div>
  </form>`;
}
