import { html, nothing, type TemplateResult } from "lit";
import type { Event, Roll } from "../../client/protocol";
import { icon } from "../../widgets/icons";
import { say, sayEvent, sayRoll } from "../../words";

export function ruleTag(rule: string): TemplateResult {
  return html`<span class="rule">${rule === "table" ? nothing : rule}</span>`;
}

function rollLine(roll: Roll, action: unknown): TemplateResult {
  const notes = [
    roll.by === "healer" && say("panel.roll.healer"),
    roll.source !== "random" && say(`panel.roll.${roll.source}`),
  ].filter(Boolean);
  return html`<span class="roll" data-passed=${roll.passed ?? nothing}>
    ${icon("die")}<span>${[sayRoll(roll), ...notes].join(" · ")}</span>${action}
  </span>`;
}

/** A blow's type, and whether it was critical. */
function blowNote({ facts }: Event): unknown {
  const notes = [facts.damage_type, facts.critical && say("panel.history.critical")].filter(
    Boolean,
  );
  return notes.length ? html`<small class="blow">${notes.join(" · ")}</small>` : nothing;
}

/** One event with its rule and dice. `rollAction` goes beside the dice. */
export function eventLine(event: Event, name: string, rollAction?: unknown): TemplateResult {
  return html`<div class="event" ?data-refused=${event.refused}>
    ${ruleTag(event.rule)}
    <div>
      <span>${sayEvent(event, name)}</span> ${blowNote(event)}
      ${event.roll && rollLine(event.roll, rollAction)}
    </div>
  </div>`;
}
