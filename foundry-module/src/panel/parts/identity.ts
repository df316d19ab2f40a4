import { html, nothing, type TemplateResult } from "lit";
import type { Creature } from "../../client/types";
import { icon } from "../../widgets/icons";
import { say, sayDeadline, sayRounds } from "../../words";
import type { PanelContext } from "../context";

const URGENT_ROUNDS = 6;

/** Its picture, or its initial with the number that tells one goblin from the next. */
export function portrait({ host }: PanelContext, { id, details }: Creature): TemplateResult {
  const source = host.portrait?.(id);
  if (source) return html`<img class="portrait" src=${source} alt="" loading="lazy" />`;
  const initial = details.name.match(/\p{L}/u)?.[0] ?? "";
  const number = details.name.match(/\s(\d{1,3})$/)?.[1] ?? "";
  return html`<span class="portrait" aria-hidden="true">${[...initial, ...number].slice(-3)}</span>`;
}

export function playerTag({ details }: Creature): unknown {
  if (!details.player) return nothing;
  return html`<span class="tag" title=${say("panel.mark.player")}>${say("panel.short.player")}</span>`;
}

export function deadline({ world }: PanelContext, { details }: Creature): unknown {
  const next = details.status.deadline;
  if (details.paused) {
    return html`<span class="deadline">${icon("pause")}${say("panel.mark.paused")}</span>`;
  }
  // A waiting creature's status is from before the wait, so its deadline may have passed.
  if (!next || !details.tracked || details.prompt) return nothing;
  const urgent = details.status.at_risk && next.rounds <= URGENT_ROUNDS;
  return html`<span class="deadline" ?data-urgent=${urgent}>
    ${icon("clock")}${sayDeadline(next, world.round_seconds)}
  </span>`;
}

export function sayCare(panel: PanelContext, { id, details: { care } }: Creature): string {
  if (!care) return "";
  const healer = panel.client.creatures.get(care.healer)?.details;
  const name = healer?.name ?? care.healer_name;
  const facts = { healer: name || say("panel.care.former_healer"), task: say(`step.${care.task}`) };
  if (care.state !== "working") return say(`panel.care.${care.state}`, facts);
  // An undo may fell or remove a healer, and the patient's record follows only with the next step.
  const isPreview = panel.client.creatures.get(id)?.details.care !== care;
  const hasStopped = !isPreview && care.healer !== id && !healer?.status.healer;
  if (hasStopped) return say("panel.care.paused", facts);
  if (care.rounds_left === null) return say("panel.care.ongoing", facts);
  if (care.rounds_left === 0) return say("panel.care.due", facts);
  const left = sayRounds(care.rounds_left, panel.world.round_seconds);
  return say("panel.care.timed", { ...facts, left });
}
