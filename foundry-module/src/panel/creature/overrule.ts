import { html, nothing, type TemplateResult } from "lit";
import type { Creature, Step } from "../../client/types";
import { say } from "../../words";
import { idsOf, isDead } from "../creatures";
import { sayCondition } from "../parts/conditions";
import { button, submitButton } from "../parts/controls";
import {
  type Field,
  REASON,
  readFields,
  reasonIn,
  renderField,
  submitting,
  type Values,
} from "../parts/fields";
import { sayNames } from "../parts/names";
import { pendingView } from "../parts/waits";
import { FORMS } from "../ruleset-forms";
import type { Session } from "../session";

function poolFields(session: Session, [first, ...others]: Creature[]): Field[] {
  const view: Record<string, unknown> = first ? { ...pendingView(first) } : {};
  return FORMS[session.world.ruleset].pools
    .filter(({ name }) => others.length > 0 || view[name] !== null)
    .map((field) => ({ ...field, placeholder: others.length ? "" : String(view[field.name]) }));
}

/** A lone 0 closes every wound, since a blank means "leave as it is". */
const withoutClosedWounds = (set: Values): Values =>
  Array.isArray(set.bleeds) ? { ...set, bleeds: set.bleeds.filter((rate) => rate > 0) } : set;

export function overrule(session: Session, creatures: Creature[]): TemplateResult {
  const pools = poolFields(session, creatures);
  const { conditions } = FORMS[session.world.ruleset];
  const condition: Field = {
    name: "condition",
    kind: "choice",
    choices: conditions,
    words: "condition",
    value: conditions[0],
  };
  const hasTypedPools = (form: HTMLFormElement) => Object.keys(readFields(form, pools)).length > 0;
  const sender = (targets: Creature[], step: (form: HTMLFormElement) => Step) =>
    submitting(async (form) => {
      const reason = reasonIn(form);
      const made = { ...step(form), who: idsOf(targets) };
      const sent = await session.send(
        [made.do === "override" ? { ...made, reason } : made],
        reason,
      );
      // The form is cleared only if that loses no pool that is still to be set.
      return sent && ("set" in made || !hasTypedPools(form));
    });
  const override = (targets: Creature[], fields: (form: HTMLFormElement) => object) =>
    sender(targets, (form) => ({ do: "override", ...fields(form) }));

  const setPools = override(creatures, (form) => ({
    set: withoutClosedWounds(readFields(form, pools)),
  }));
  const submit = (event: SubmitEvent) => {
    if (hasTypedPools(event.target as HTMLFormElement)) return setPools(event);
    event.preventDefault();
    return session.tell([say("panel.overrule.blank")]);
  };
  const force = (on: boolean) =>
    button(
      say(on ? "panel.overrule.force_on" : "panel.overrule.force_off"),
      override(creatures, (form) => ({
        force: { [String(readFields(form, [condition]).condition)]: on },
      })),
    );
  const forced = [
    ...new Set(creatures.flatMap(({ details }) => Object.keys(details.status.forced))),
  ];
  const release = (name: string) =>
    button(
      say("panel.overrule.release", { condition: sayCondition(name) }),
      override(
        creatures.filter(({ details }) => name in details.status.forced),
        () => ({ release: [name] }),
      ),
      { icon: "lock" },
    );
  const fate = (name: string, targets: Creature[], kind?: "danger") =>
    targets.length
      ? button(
          say(`panel.overrule.${name}`),
          override(targets, () => ({ fate: name })),
          { kind },
        )
      : nothing;
  const living = creatures.filter((each) => !isDead(each));
  const waiting = creatures.flatMap(({ details }) => (details.prompt ? details.name : []));
  const paused = creatures.every(({ details }) => details.paused);

  return html`<form class="stack" aria-label=${say("panel.section.overrule")} @submit=${submit}>
    <div class="cluster">${renderField(REASON)}</div>
    <div class="cluster">${pools.map(renderField)}${submitButton(say("panel.overrule.set"))}</div>
    ${
      waiting.length
        ? html`<p class="caution">${say("panel.overrule.waiting", { names: sayNames(waiting) })}</p>`
        : nothing
    }
    <div class="cluster">
      ${renderField(condition)}${force(true)}${force(false)}${forced.map(release)}
    </div>
    <div class="cluster">
      ${button(
        say(paused ? "panel.overrule.resume" : "panel.overrule.pause"),
        sender(creatures, () => ({ do: "mark", who: [], paused: !paused })),
        { icon: paused ? "play" : "pause" },
      )}
      ${fate(
        "stabilise",
        living.filter(({ details }) => details.status.at_risk),
      )}
      ${fate("revive", creatures.filter(isDead))}${fate("kill", living, "danger")}
    </div>
  </form>`;
}
