import { html, nothing, type TemplateResult } from "lit";
import { type Creature, isBirthright } from "../../client/types";
import { icon } from "../../widgets/icons";
import { say, sayEvent, sayPhrase } from "../../words";
import { isDead, lastingDamage } from "../creatures";
import { sayCondition, sayLastingDamage } from "../parts/conditions";
import { button, iconButton, numeral } from "../parts/controls";
import { eventLine, ruleTag } from "../parts/events";
import { keyEvents, pendingView } from "../parts/waits";
import { FORMS } from "../ruleset-forms";
import type { Session } from "../session";

/** The wound level, each condition, and each condition that is forced off. */
function subjects({ view, details }: Creature): string[] {
  const hasLevel = isBirthright(view) && ![...view.conditions, "unhurt"].includes(view.wound);
  const all = [...(hasLevel ? ["wound"] : []), ...view.conditions];
  const grave = all.filter((subject) => subject === "dying");
  return [...new Set([...grave, ...all, ...Object.keys(details.status.forced)])];
}

function saySubject({ view }: Creature, subject: string): string {
  if (isBirthright(view)) {
    return subject === "wound" ? say(`wound.${view.wound}`) : sayCondition(subject);
  }
  const rates = subject === "bleeding" ? view.bleeds.join("+") : "";
  return `${sayCondition(subject)} ${rates}`.trim();
}

function notes(creature: Creature): string[] {
  const { view, details } = creature;
  return [
    isBirthright(view) && view.treated && !isDead(creature) && sayCondition("treated"),
    ...lastingDamage(creature).map(([ability, amount]) => sayLastingDamage(ability, amount)),
    details.unread.length > 0 && say("panel.chip.unread"),
  ].filter((note) => typeof note === "string");
}

const note = (text: string) => html`<span class="note">${text}</span>`;

/** The blow, and the state that it has led to so far. None of it has a "why?" until it lands. */
function whileWaiting(creature: Creature): TemplateResult {
  const { prompt, name } = creature.details;
  const pending = { ...creature, view: pendingView(creature) };
  const holds = (subject: string) => creature.details.status.forced[subject] !== false;
  const state = isDead(pending)
    ? [say("panel.wait.death")]
    : [
        ...subjects(pending)
          .filter(holds)
          .map((subject) => saySubject(pending, subject)),
        ...notes(pending),
      ];
  const [cause] = keyEvents(prompt?.events ?? []);
  return html`<div class="chips">${[...state, say("panel.chip.waiting")].map(note)}</div>
    ${cause && html`<p class="hint cause">${sayEvent(cause, name)}</p>`}`;
}

export function chips(
  creature: Creature,
  asked: string | null,
  ask: (subject: string) => void,
): TemplateResult {
  if (creature.details.prompt) return whileWaiting(creature);
  const chip = (subject: string) => {
    const forced = creature.details.status.forced[subject];
    return html`<button type="button" class="chip" data-subject=${subject}
      data-forced=${forced ?? nothing} aria-expanded=${asked === subject}
      title=${say(forced === undefined ? "panel.chip.why" : `panel.why.forced_${forced}`)}
      @click=${() => ask(subject)}
    >${forced === undefined ? nothing : icon("lock")}${saySubject(creature, subject)}</button>`;
  };
  return html`<div class="chips">
    ${subjects(creature).map(chip)}
    ${notes(creature).map(note)}
  </div>`;
}

function forcing(session: Session, { id, details }: Creature, subject: string): unknown {
  const override = (fields: object) => () => session.send([{ do: "override", who: id, ...fields }]);
  if (subject in details.status.forced) {
    const label = say("panel.overrule.release", { condition: sayCondition(subject) });
    return button(label, override({ release: [subject] }));
  }
  if (!FORMS[session.world.ruleset].conditions.includes(subject)) return nothing;
  return button(say("panel.overrule.force_off"), override({ force: { [subject]: false } }));
}

/** Why a condition holds: the rule, the dice, any override, and what will end it. */
export function why(
  session: Session,
  creature: Creature,
  subject: string,
  close: () => void,
): unknown {
  if (creature.details.prompt || !subjects(creature).includes(subject)) return nothing;
  const { view, details } = creature;
  const reason = details.status.reasons[subject];
  const forced = details.status.forced[subject];
  const title = say("panel.why.title", { condition: saySubject(creature, subject) });
  const penalty = subject === "wound" && isBirthright(view) ? view.penalty : 0;
  const line = (label: string, content: unknown) =>
    html`<dt>${say(`panel.why.${label}`)}</dt><dd>${content}</dd>`;
  return html`<div class="why" role="group" aria-label=${title}>
    <div class="cluster">
      <strong>${title}</strong>${reason && ruleTag(reason.rule)}
      <span class="trailing"></span>
      ${forcing(session, creature, subject)}${iconButton("close", say("panel.close"), close)}
    </div>
    <dl>
      ${reason?.cause && line("cause", eventLine(reason.cause, details.name))}
      ${forced === undefined ? nothing : line("override", say(`panel.why.forced_${forced}`))}
      ${penalty ? line("effect", say("panel.why.penalty", { penalty: numeral(penalty) })) : nothing}
      ${reason && line("ends", sayPhrase(reason.ends, details.name))}
    </dl>
  </div>`;
}
