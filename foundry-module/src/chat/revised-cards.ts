/** Brings posted cards up to date after an undo, or any other revision of the journal. */
import { publicName } from "../actors/public-name";
import type { Connected } from "../client/client";
import type { Card, CardLine } from "./card";
import { postedCards, rewriteCards } from "./card-messages";
import { cardId, earliestRevisedSince, fetchAction, firstEntry, outcomesOf } from "./journal";
import { type Line, lineOf, noteOf } from "./line";
import { attemptFailed, isNews, isWait, type Occasion, type Outcome, occasionOf } from "./news";

export function actionsOn({ action, lines }: Card): number[] {
  return [action, ...lines.flatMap(({ answers }) => answers ?? [])];
}

export async function reviseCards(
  client: Connected,
  isRevised: (action: number) => boolean,
): Promise<void> {
  const changed: [string, Card][] = [];
  for (const [id, card] of postedCards()) {
    const revised = actionsOn(card).some(isRevised) && (await revisedCard(client, id, card));
    if (revised) changed.push([id, revised]);
  }
  await rewriteCards(client, changed);
}

/** For revisions made while no GM had Foundry open, such as on the service's own page. */
export async function catchUpOnRevisions(client: Connected): Promise<void> {
  const [, newest] = postedCards().at(-1) ?? [];
  if (!newest) return;
  const earliest = await earliestRevisedSince(client, newest.action);
  await reviseCards(client, (action) => action >= earliest);
}

/** Null if the card needs no change, or comes from data that has since been replaced. */
async function revisedCard(client: Connected, id: string, card: Card): Promise<Card | null> {
  const first = await firstEntry(client, card.action);
  if (!first || cardId(client, first, !!card.note) !== id) return null;
  const { entry } = await fetchAction(client, card.action);
  if (entry?.undone) return card.undone ? null : { ...card, undone: true };

  const occasion = card.brief ? "time" : occasionOf(client.manifest, entry ?? first);
  const outcomes = entry ? await outcomesOf(client, entry) : [];
  const lines: CardLine[] = [];
  for (const old of card.lines) {
    const parts = [...outcomes];
    for (const action of old.answers ?? []) {
      const answer = (await fetchAction(client, action)).entry;
      if (answer) parts.push(...(await outcomesOf(client, answer)));
    }
    const line = revisedLine(old, parts, occasion, !!card.note);
    const next = { ...old, injuries: undefined, ...line, withdrawn: !line };
    lines.push(visibleContent(next) === visibleContent(old) ? old : next);
  }
  for (const outcome of card.note ? [] : outcomes) {
    if (isNews(outcome, occasion) && !lines.some(({ who }) => who === outcome.who))
      lines.push({ ...lineOf(outcome, occasion, publicName(outcome.who)), seq: first.seq });
  }

  const differs = lines.some((line, place) => line !== card.lines[place]);
  const recast = card.note ? null : (entry?.recast ?? null);
  if (!differs && !card.undone && recast === card.recast) return null;
  return { ...card, lines, recast, undone: false, revised: differs || !!card.revised };
}

/** The line keeps the name that it was posted under, and shows a healer's dice only if it did. */
function revisedLine(
  old: Line,
  parts: Outcome[],
  occasion: Occasion,
  isNote: boolean,
): Line | null {
  const own = parts.filter(({ who }) => who === old.who);
  const last = own.at(-1);
  if (!last) return null;
  const outcome = {
    ...last,
    before: own[0]?.before,
    events: own.flatMap(({ events }) => events),
    healerIsPlayer: old.story.some(({ roll, isHealers }) => isHealers || roll?.by === "healer"),
  };
  if (isNote) return noteOf(outcome, occasion, old.name);
  const needsNews = occasion === "time" || occasion === "injury";
  const wentAhead = outcome.events.some((event) => !isWait(event) && !event.refused);
  const happened = needsNews
    ? isNews(outcome, occasion)
    : wentAhead || attemptFailed(outcome, occasion);
  return happened ? lineOf(outcome, occasion, old.name) : null;
}

/** For comparing lines. It ignores which sentences are folded. */
function visibleContent({ wound, conditions, story, withdrawn }: CardLine): string {
  const sentences = story.map(({ text, roll }) => [text, roll?.faces, roll?.total, roll?.target]);
  return JSON.stringify([wound, conditions, sentences, !!withdrawn]);
}
