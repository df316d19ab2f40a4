/** An action's chat card: what is stored in its message, and how it is drawn. */
import { html, nothing } from "lit";
import type { HistoryEntry, Manifest } from "../client/protocol";
import { icon } from "../widgets/icons";
import { type Badge, badge, sayCondition } from "../widgets/view";
import { say, sayRoll } from "../words";
import type { Line, Sentence } from "./line";

export interface CardLine extends Line {
  /** The last journal entry in it. */
  seq: number;
  /** The later actions in it, which answered this action's prompts. */
  answers?: number[];
  /** After a revision, this no longer happened. */
  withdrawn?: boolean;
}

export interface Card {
  action: number;
  /** It is about passing time, such as a turn's bleeding, and is drawn compactly. */
  brief: boolean;
  /** It is about a rest, for which the GM may be offered a remedy. */
  isRest?: true;
  /** A note says why a step had no effect. Only GMs and these users are shown it. */
  note?: { askers: string[]; ofHealing?: boolean };
  lines: CardLine[];
  undone: boolean;
  /** A revision has changed it since it was posted. */
  revised?: boolean;
  recast: HistoryEntry["recast"];
}

/** What the GM's browser adds to a card when it draws it. None of this is stored. */
export interface GmExtras {
  tools: unknown;
  trueName: (who: string) => string | undefined;
}

/** Adds a line, or joins it to the creature's earlier one. A repeated entry returns the same list. */
export function withLine(lines: CardLine[], line: CardLine): CardLine[] {
  const earlier = lines.find(({ who }) => who === line.who);
  if (!earlier) return [...lines, line];
  if (earlier.seq >= line.seq) return lines;
  return lines.with(lines.indexOf(earlier), {
    ...line,
    answers: [...(earlier.answers ?? []), ...(line.answers ?? [])],
    ...(earlier.injuries && { injuries: [...earlier.injuries, ...(line.injuries ?? [])] }),
    story: [...(earlier.withdrawn ? [] : earlier.story), ...line.story],
  });
}

export function cardTemplate(manifest: Manifest | null, card: Card, gm?: GmExtras) {
  const { lines, brief, note, undone, revised } = card;
  const nameFor = ({ who, name }: Line) => gm?.trueName(who) ?? name ?? say("chat.someone");
  const alike = Map.groupBy(
    lines.filter(({ name }) => name !== null || gm),
    (line) => JSON.stringify([nameFor(line), { ...line, who: "", seq: 0, answers: [] }]),
  );
  const shown = [...alike.values()].map(
    ([line, ...others]) => line && lineTemplate(manifest, line, nameFor(line), others.length + 1),
  );
  const mark = undone ? "panel.history.undone" : revised && "chat.revised";
  const refusals = note && !undone ? lines.filter(({ withdrawn }) => !withdrawn) : [];
  const isUnexplained = !gm && refusals.some(({ story }) => story.length === 0);
  return html`<div class="bleedout bleedout-card" ?data-brief=${brief} ?data-undone=${undone}>
    ${refusals.length > 0 ? html`<small>${say("chat.no_effect")}</small>` : nothing}
    ${shown.length > 0 ? shown : html`<p>${say("chat.unseen")}</p>`}
    ${isUnexplained ? html`<p>${say("chat.gm_knows_why")}</p>` : nothing}
    ${mark ? html`<strong class="bleedout-mark">${say(mark)}</strong>` : nothing}
    ${gm?.tools}
  </div>`;
}

/** A line from 0.1.0 has no badges, only the names. Its ruleset may be unknown or out of play. */
function badgesByName(manifest: Manifest | null, { wound, conditions }: Line): Badge[] {
  const tone = manifest?.display.levels?.levels[wound ?? ""]?.tone;
  return [
    ...(wound && !conditions.includes(wound) ? [{ text: say(`wound.${wound}`), tone }] : []),
    ...conditions.map((it) => ({ text: sayCondition(it), tone: manifest?.conditions[it]?.tone })),
  ];
}

function lineTemplate(manifest: Manifest | null, line: CardLine, name: string, count: number) {
  const folded = line.story.filter((sentence) => sentence.folded);
  const hint = line.name === null ? say("chat.hidden") : say("chat.known_as", { name: line.name });
  return html`<div class="bleedout-line" role=${line.withdrawn ? "deletion" : nothing}>
    <span class="bleedout-badges">
      <strong>${say("list.same_name", { name, count })}</strong>
      ${
        name === line.name
          ? nothing
          : html`<span role="img" aria-label=${hint} title=${hint}>${icon("hidden")}</span>`
      }
      ${(line.badges ?? badgesByName(manifest, line)).map(badge)}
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
      ({ text, roll, rollText }) =>
        html`<li>${text} ${
          roll
            ? html`<span class="bleedout-roll" data-passed=${roll.passed ?? nothing}>${icon("die")} ${rollText ?? sayRoll(roll)}</span>`
            : nothing
        }</li> `,
    )}
  </ul>`;
}
