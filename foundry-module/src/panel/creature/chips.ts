/** A chip for the wound level and for each condition, and the "why?" that opens under it. */
import { html, nothing, type TemplateResult } from "lit";
import type { Manifest } from "../../client/protocol";
import type { Creature } from "../../client/types";
import { button, iconButton } from "../../widgets/button";
import { icon } from "../../widgets/icons";
import { lookOf, sayCondition, sayFigures, sayLastingDamage, sayLevel } from "../../widgets/view";
import { numeral, say, sayEvent, sayPhrase } from "../../words";
import type { PanelContext } from "../context";
import { isDead } from "../creatures";
import { eventLine, ruleTag } from "../parts/events";
import { sayFlags } from "../parts/state";
import { keyEvents, waitingView } from "../parts/waiting";

const INJURIES_NAMED = 3;

/** Each chip's text by its subject, which is the wound level's field or a condition. */
function chipTexts(manifest: Manifest, { view, details }: Creature): Map<string, string> {
  const { levels, beside } = manifest.display;
  const condition = (name: string): [string, string] => {
    const figure = [view[beside[name] ?? ""] || []].flat().join("+");
    return [name, `${sayCondition(name)} ${figure}`.trim()];
  };
  const texts = new Map(
    view.conditions.filter((name) => manifest.conditions[name]?.urgent).map(condition),
  );
  const look = lookOf(manifest, view);
  const level = sayLevel(manifest, look);
  if (levels && level && look.wound !== levels.unhurt) texts.set(levels.field, level);
  const others = [...view.conditions, ...Object.keys(details.status.forced)];
  return new Map([...texts, ...others.map(condition)]);
}

function notes(manifest: Manifest, creature: Creature): string[] {
  const { view, details } = creature;
  const unnamed = view.injuries.length - INJURIES_NAMED;
  return [
    ...(isDead(creature) ? [] : sayFlags(manifest, view)),
    ...sayFigures(view, manifest.display.counters),
    ...sayLastingDamage(manifest, view),
    ...view.injuries.slice(0, INJURIES_NAMED),
    ...(unnamed > 0 ? [say("list.more", { count: unnamed })] : []),
    ...(details.unread.length ? [say("panel.chip.unread")] : []),
  ];
}

const note = (text: string) => html`<span class="note">${text}</span>`;

/** The blow, and the state that it has led to so far. There is no "why?" until it is answered. */
function whileWaiting(manifest: Manifest, creature: Creature): TemplateResult {
  const { prompt, name, status } = creature.details;
  const after = { ...creature, view: waitingView(creature) };
  const held = [...chipTexts(manifest, after)].filter(([key]) => status.forced[key] !== false);
  const state = isDead(after)
    ? [say("panel.wait.death")]
    : [...held.map(([, text]) => text), ...notes(manifest, after)];
  const [cause] = keyEvents(prompt?.events ?? []);
  return html`<div class="chips">${[...state, say("panel.chip.waiting")].map(note)}</div>
    ${cause && html`<p class="hint cause">${sayEvent(cause, name)}</p>`}`;
}

export function chips(
  manifest: Manifest,
  creature: Creature,
  asked: string | null,
  ask: (subject: string) => void,
): TemplateResult {
  if (creature.details.prompt) return whileWaiting(manifest, creature);
  const chip = ([subject, text]: [string, string]) => {
    const forced = creature.details.status.forced[subject];
    const condition = manifest.conditions[subject];
    return html`<button type="button" class="chip" data-subject=${subject}
      data-tone=${condition?.tone ?? "level"} ?data-urgent=${condition?.urgent}
      data-forced=${forced ?? nothing} aria-expanded=${asked === subject}
      title=${say(forced === undefined ? "panel.chip.why" : `panel.why.forced_${forced}`)}
      @click=${() => ask(subject)}
    >${forced === undefined ? nothing : icon("lock")}${text}</button>`;
  };
  return html`<div class="chips">
    ${[...chipTexts(manifest, creature)].map(chip)}${notes(manifest, creature).map(note)}
  </div>`;
}

function forceButton(panel: PanelContext, { id, details }: Creature, subject: string): unknown {
  const override = (fields: object) => () => panel.send([{ do: "override", who: id, ...fields }]);
  if (subject in details.status.forced) {
    const label = say("panel.overrule.release", { condition: sayCondition(subject) });
    return button(label, override({ release: [subject] }));
  }
  if (subject === "dead" || !panel.manifest.conditions[subject]) return nothing;
  return button(say("panel.overrule.force_off"), override({ force: { [subject]: false } }));
}

/** Why a condition holds: the rule, the dice, any override, and what will end it. */
export function why(
  panel: PanelContext,
  creature: Creature,
  subject: string,
  close: () => void,
): unknown {
  const { view, details } = creature;
  const condition = chipTexts(panel.manifest, creature).get(subject);
  if (details.prompt || !condition) return nothing;
  const reason = details.status.reasons[subject];
  const forced = details.status.forced[subject];
  const title = say("panel.why.title", { condition });
  const { levels, modifier } = panel.manifest.display;
  const penalty = modifier && subject === levels?.field ? Number(view[modifier.field]) : 0;
  const line = (label: string, content: unknown) =>
    html`<dt>${say(`panel.why.${label}`)}</dt><dd>${content}</dd>`;
  return html`<div class="why" role="group" aria-label=${title}>
    <div class="cluster">
      <strong>${title}</strong>${reason && ruleTag(reason.rule)}
      <span class="trailing"></span>
      ${forceButton(panel, creature, subject)}${iconButton("close", say("panel.close"), close)}
    </div>
    <dl>
      ${reason?.cause && line("cause", eventLine(reason.cause, details.name))}
      ${forced === undefined ? nothing : line("override", say(`panel.why.forced_${forced}`))}
      ${penalty ? line("effect", say("modifier.why", { penalty: numeral(penalty) })) : nothing}
      ${reason && line("ends", sayPhrase(reason.ends, details.name))}
    </dl>
  </div>`;
}
