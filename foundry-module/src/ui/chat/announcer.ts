import type { ServiceClient } from "../../service/client";
import type { Entry } from "../../service/protocol";
import { type Card, cardTemplate } from "./card";
import { foundryRoll } from "./dice";
import { actionAnswered, cardId, lookUp } from "./journal";
import { type Line, lineOf } from "./line";
import { flagsOf, markup, post } from "./messages";
import { isNews, occasionOf } from "./news";
import type { Outcome } from "./outcomes";

/** Turns journal entries into cards. Give it one at a time, in the browser that holds the lease. */
export class Announcer {
  /** The first entry of the latest action, and its card while nothing on that is news yet. */
  #latest: { first: Entry; unposted?: Card } | null = null;

  constructor(readonly client: ServiceClient) {}

  async tell(entry: Entry, outcomes: Outcome[]): Promise<void> {
    if (entry.target !== null) return this.#revise(entry, entry.target, outcomes);
    if (entry.seq === entry.action) this.#latest = { first: entry };
    await this.#eachCard(entry, outcomes, (first, own) => this.#add(first, entry, own));
  }

  /** What an answer leads to goes on the card of the action that waited, whose Undo is the one wanted. */
  async #eachCard(
    entry: Entry,
    outcomes: Outcome[],
    write: (first: Entry, outcomes: Outcome[]) => Promise<void>,
  ): Promise<void> {
    if (outcomes.length === 0 || occasionOf(entry) === "housekeeping") return;
    const latest = this.#latest?.first;
    const first =
      latest?.action === entry.action ? latest : (await lookUp(this.client, entry.action)).entry;
    if (!first) return;
    if (!entry.steps.includes("answer")) return write(first, outcomes);
    for (const outcome of outcomes) {
      await write((await actionAnswered(this.client, entry, outcome.after.id)) ?? first, [outcome]);
    }
  }

  async #add(first: Entry, entry: Entry, outcomes: Outcome[]): Promise<void> {
    const id = cardId(this.client, first);
    const latest = this.#latest?.first === first ? this.#latest : null;
    const posted = flagsOf(game.messages.get(id))?.card;
    const card = posted ?? latest?.unposted ?? blankCard(first);
    const deed = entry.steps.includes("answer") ? first : entry;
    const occasion = occasionOf(deed);
    const news = outcomes.filter((outcome) => isNews(outcome, occasion));
    // A blow's card names all that it struck, as its Undo takes back the scratches too.
    const struck = occasion === "action" || occasion === "rest" ? outcomes.filter(isSettled) : [];
    const lines = [...new Set([...struck, ...news])].reduce(
      (all, outcome) => withLine(all, lineOf(outcome, occasion), entry.seq),
      card.lines,
    );
    if (lines === card.lines) return;
    const next = { ...card, lines, recast: card.recast ?? recastOf(deed, outcomes) };
    if (posted || news.length > 0) await write(id, next);
    else if (latest) latest.unposted = next;
  }

  async #revise(revision: Entry, target: number, outcomes: Outcome[]): Promise<void> {
    const { entry } = await lookUp(this.client, target);
    if (!entry) return;
    if (entry.target !== null) return this.#revise(entry, entry.target, outcomes);
    if (revision.kind === "undo" || revision.kind === "redo") {
      const id = cardId(this.client, entry);
      const card = flagsOf(game.messages.get(id))?.card;
      if (card) await write(id, { ...card, undone: entry.undone });
      return;
    }
    const eventsOf = Map.groupBy(entry.events, ({ who }) => who);
    const replayed = outcomes.map((each) => ({
      ...each,
      events: eventsOf.get(each.after.id) ?? [],
    }));
    await this.#eachCard(entry, replayed, async (first, own) => {
      const id = cardId(this.client, first);
      const posted = flagsOf(game.messages.get(id))?.card;
      const occasion = occasionOf(first);
      if (!posted && !own.some((outcome) => isNews(outcome, occasion))) return;
      const card = posted ?? blankCard(first);
      const lines = new Map(card.lines.map((line) => [line.who, line]));
      for (const outcome of own)
        lines.set(outcome.after.id, { ...lineOf(outcome, occasion), seq: revision.seq });
      await write(id, { ...card, lines: [...lines.values()], recast: entry.recast });
    });
  }
}

function blankCard(first: Entry): Card {
  const brief = occasionOf(first) === "time";
  return { action: first.action, brief, lines: [], undone: false, recast: null };
}

const isSettled = ({ after }: Outcome) => !after.details.prompt;

/** Returns the same list if it has this entry already. */
function withLine(lines: Card["lines"], line: Line, seq: number): Card["lines"] {
  const earlier = lines.find(({ who }) => who === line.who);
  if (!earlier) return [...lines, { ...line, seq }];
  if (earlier.seq >= seq) return lines;
  return lines.with(lines.indexOf(earlier), {
    ...line,
    seq,
    story: [...earlier.story, ...line.story],
  });
}

function recastOf({ steps }: Entry, outcomes: Outcome[]): Card["recast"] {
  if (outcomes.some(({ events }) => events.some(({ kind }) => kind === "corrected"))) return "blow";
  return steps.includes("damage") ? "correction" : null;
}

async function write(id: string, card: Card): Promise<void> {
  const isPublic = card.lines.some(({ name }) => name !== null);
  const data = {
    content: markup(cardTemplate(card)),
    whisper: isPublic ? [] : game.users.filter(({ isGM }) => isGM).map((user) => user.id),
    // Dice that a person threw are in the log already, or on the real table.
    rolls: card.lines.flatMap(({ story }) =>
      story.flatMap(({ roll, folded }) =>
        roll?.source === "random" && !folded ? foundryRoll(roll) : [],
      ),
    ),
    flags: { bleedout: { card } },
  };
  await (game.messages.get(id)?.update(data) ?? post(id, data));
}
