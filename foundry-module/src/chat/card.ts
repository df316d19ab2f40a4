/** The one card of an action. */

import { html, nothing } from "lit";
import { findActor } from "../actors/identity";
import { nameOf } from "../actors/in-play";
import type { HistoryEntry } from "../client/protocol";
import { icon } from "../widgets/icons";
import { badges } from "../widgets/look";
import { say, sayRoll } from "../words";
import type { Line, Sentence } from "./line";

export interface CardLine extends Line {
  /** The last entry that it tells of. */
  seq: number;
  /** The later actions that it tells of, which answered this one's prompts. */
  answers?: number[];
  /** After a revision, what it tells of no longer happened. */
  withdrawn?: boolean;
}

export interface Card {
  action: number;
  /** Time's work, such as a turn's bleeding, which takes one line for each creature. */
  brief: boolean;
  /** A note says why something came to nothing. Only GMs and these users are shown it. */
  note?: { askers: string[] };
  lines: CardLine[];
  undone: boolean;
  /** A revision has changed it since it was posted. */
  revised?: boolean;
  recast: HistoryEntry["recast"];
}

/** With `tools`, it is the GM's card, which is drawn in their browser and stored nowhere. */
export function cardTemplate({ lines, brief, note, undone, revised }: Card, tools?: unknown) {
  const nameFor = ({ who, name }: Line) => {
    const actor = tools ? findActor(who) : null;
    return actor ? nameOf(actor) : (name ?? say("chat.someone"));
  };
  const alike = Map.groupBy(
    lines.filter(({ name }) => name !== null || tools),
    (line) => JSON.stringify([nameFor(line), { ...line, who: "", seq: 0, answers: [] }]),
  );
  const shown = [...alike.values()].map(
    ([line, ...others]) => line && lineTemplate(line, nameFor(line), others.length + 1),
  );
  const mark = undone ? "chat.undone" : revised && "chat.revised";
  const refusals = note && !undone ? lines.filter(({ withdrawn }) => !withdrawn) : [];
  const isUnexplained = !tools && refusals.some(({ story }) => story.length === 0);
  return html`<div class="bleedout bleedout-card" ?data-brief=${brief} ?data-undone=${undone}>
    ${refusals.length > 0 ? html`<small>${say("chat.no_effect")}</small>` : nothing}
    ${shown.length > 0 ? shown : html`<p>${say("chat.unseen")}</p>`}
    ${isUnexplained ? html`<p>${say("chat.gm_knows_why")}</p>` : nothing}
    ${mark ? html`<strong class="bleedout-mark">${say(mark)}</strong>` : nothing}
    ${tools}
  </div>`;
}

function lineTemplate(line: CardLine, name: string, count: number) {
  const folded = line.story.filter((sentence) => sentence.folded);
  const secret =
    line.name === null ? say("chat.hidden") : say("chat.known_as", { name: line.name });
  return html`<div class="bleedout-line" role=${line.withdrawn ? "deletion" : nothing}>
    <span class="bleedout-badges">
      <strong>${count > 1 ? say("chat.several", { name, count }) : name}</strong>
      ${
        name === line.name
          ? nothing
          : html`<span role="img" aria-label=${secret} title=${secret}>${icon("hidden")}</span>`
      }
      ${badges(line)}
    </span>
    ${storyTemplate(line.story.filter((sentence) => !sentence.folded))}
    ${
      folded.length > 0
        ? html`<details><summary>${say("chat.whole_story")}</summary>${storyTemplate(folded)}</details>`
        : nothing
    }
  </div>`;
}

export function storyTemplate(story: Sentence[]) {
  if (story.length === 0) return nothing;
  return html`<ul class="bleedout-story">
    ${story.map(
      ({ text, roll }) =>
        html`<li>${text} ${
          roll
            ? html`<span class="bleedout-roll" data-passed=${roll.passed ?? nothing}>${icon("die")} ${sayRoll(roll)}</span>`
            : nothing
        }</li> `,
    )}
  </ul>`;
}
