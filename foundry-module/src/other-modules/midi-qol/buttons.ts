/** Makes Reverse on Midi-QOL's damage card our undo, and an Apply after it our redo. */
import { creatureIdOf } from "../../actors/identity";
import { nameOf } from "../../actors/in-play";
import { isTracked } from "../../actors/sheet";
import { ServiceError } from "../../client/client";
import type { SourcedAction } from "../../client/protocol";
import { listen } from "../../foundry/api";
import { warn } from "../../foundry/notify";
import type { Table } from "../../table/table";
import { sayError } from "../../widgets/outage";
import { say, sayNames } from "../../words";
import { wasApplied } from "./applied";
import { type Button, entriesOn, pressOn, type Row } from "./card";
import type { MidiDamage } from "./damage";
import { noteIn, optionsOf } from "./note";

/** Holds each press back until the service has had its part, so that the card never shows an untruth. */
export class MidiButtons {
  /** The sources that this tab has applied. Their actors may not say so yet. */
  readonly #applied = new Set<string>();
  #presses: Promise<void> = Promise.resolve();
  #isPassingOn = false;

  constructor(
    private readonly table: Table,
    private readonly damage: MidiDamage,
  ) {}

  watch(): void {
    listen("renderChatMessageHTML", (message: ChatMessage, card: HTMLElement) => {
      if (entriesOn(message).length === 0) return;
      card.addEventListener("click", (event) => this.#hold(event, message, card), true);
    });
  }

  #hold(event: Event, message: ChatMessage, card: HTMLElement): void {
    const press = !this.#isPassingOn && pressOn(message, card, event.target as Element);
    const rows = press ? press.rows.filter(({ actor }) => actor.isOwner && isTracked(actor)) : [];
    if (!press || rows.length === 0) return;
    event.stopPropagation();
    this.#presses = this.#presses
      .then(() => this.#press(press.button, rows, press.element))
      .catch((error) => warn(sayError(error)));
  }

  async #press(button: Button, rows: Row[], element: HTMLElement): Promise<void> {
    if (button === "reverse") await this.#reverse(rows);
    const due = button === "apply" ? await this.#stillToApply(rows) : [];
    const isDone = (row: Row) => button !== "multiply" && !due.includes(row);
    this.damage.expect(rows.map((row) => ({ ...row, button, isDone: isDone(row) })));
    this.#isPassingOn = true;
    element.click();
    this.#isPassingOn = false;
  }

  async #reverse(rows: Row[]): Promise<void> {
    if (!game.user.isGM) throw new Error(say("modules.midi.gm_only"));
    this.table.requireOnline();
    const actions = await this.#actionsOf(rows);
    if (!actions) throw new ServiceError("offline");
    if (actions.length === 0)
      throw new Error(say("modules.midi.unknown", { names: namesIn(rows) }));
    await this.#settle(actions, rows, () => false);
  }

  /** Midi-QOL's Apply sets a total, so that pressing it twice does no more than once. Nor must ours. */
  async #stillToApply(rows: Row[]): Promise<Row[]> {
    const answer = await this.#actionsOf(rows);
    const actions = answer ?? [];
    await this.#settle(actions, rows, (row, source) => source === row.source);
    const isRecorded = (row: Row) => actions.some((action) => sourceIn(action, row) === row.source);
    const due = rows.filter(
      (row) =>
        !isRecorded(row) &&
        !this.#applied.has(row.source) &&
        !wasApplied(row, "apply") &&
        // Only the service can take a multiplied blow back, to put this one in its place.
        !(answer === null && wasApplied(row, "multiply")) &&
        !noteIn(optionsOf(row.entry))?.automatic,
    );
    for (const { source } of due) this.#applied.add(source);
    if (due.length === 0 && !rows.some(isRecorded)) {
      warn(say("modules.midi.applied", { names: namesIn(rows) }));
    }
    return due;
  }

  /** What has come of these rows. Null if the service cannot say, which must not hold up a hit. */
  async #actionsOf(rows: Row[]): Promise<SourcedAction[] | null> {
    const { client } = this.table;
    if (client?.health !== "online") return null;
    const sources = rows.flatMap(({ source, multiplied }) => [source, multiplied]);
    const lost = Promise.withResolvers<null>();
    const stop = client.on("health", () => client.health !== "online" && lost.resolve(null));
    const answer = this.table
      .requireConnection()
      .sender.flush()
      .then(() => client.ask({ type: "sources", sources }));
    const reply = await Promise.race([answer, lost.promise]).finally(stop);
    return reply?.actions ?? null;
  }

  /** Undoes or redoes each action for these rows, and leaves it as it is for other creatures. */
  async #settle(
    actions: SourcedAction[],
    rows: Row[],
    shouldStand: (row: Row, source: string) => boolean,
  ): Promise<void> {
    for (const action of actions) {
      const standing = Object.keys(action.sources).filter((who) => {
        const row = rows.find((it) => creatureIdOf(it.actor) === who && sourceIn(action, it));
        if (row) return shouldStand(row, action.sources[who] ?? "");
        return !action.undone && !action.withdrawn.includes(who);
      });
      await this.#leaveStanding(action, standing);
    }
  }

  async #leaveStanding({ seq, undone, sources, withdrawn }: SourcedAction, standing: string[]) {
    const reason = say("modules.midi.reason");
    if (standing.length === 0) {
      if (!undone) await this.table.revise({ type: "undo", seq, reason });
      return;
    }
    const who = Object.keys(sources).filter((each) => !standing.includes(each));
    if (who.length !== withdrawn.length || who.some((each) => !withdrawn.includes(each))) {
      await this.table.revise({ type: "withdraw", seq, who, reason });
    }
    if (undone) await this.table.revise({ type: "redo", seq, reason });
  }
}

/** Which of the row's two sources the action came from, if either. */
function sourceIn({ sources }: SourcedAction, { actor, source, multiplied }: Row) {
  return [source, multiplied].find((it) => it === sources[creatureIdOf(actor)]);
}

function namesIn(rows: Row[]): string {
  return sayNames(rows.map(({ actor }) => nameOf(actor)));
}
