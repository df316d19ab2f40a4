import { creatureIdOf, trueFormOf } from "../actors/identity";
import { nameOf } from "../actors/in-play";
import { isHelpless, readPools, readSheet } from "../actors/sheet";
import type { Connected } from "../client/client";
import type { Details, TrackStep } from "../client/protocol";
import { worldTokens } from "../foundry/api";
import type { Pools } from "../sheets/pools";

type Marks = Details["marks"];

const NO_MARKS: Marks = { player: null, tracked: null, corrections: {} };

/** Knows whether the service has each actor's sheet as it now reads. */
export class SentSheets {
  readonly #sent = new Map<string, string>();

  constructor(private readonly client: Connected) {}

  /** With `then`, the sheet as it was before a hit, whatever maximum has come since. */
  trackStep(actor: Actor, then?: Pools | null): TrackStep {
    const { sheet, unread } = readSheet(actor, this.client.manifest);
    const now = readPools(actor);
    const pools = then ?? now;
    return {
      do: "track",
      who: creatureIdOf(actor),
      linked: this.#isLinked(actor),
      helpless: isHelpless(actor),
      shape_of: this.#trueForm(actor),
      inherited: this.#inherited(actor),
      name: nameOf(actor),
      player: actor.hasPlayerOwner,
      unread,
      sheet: {
        ...sheet,
        ...(then && now && then.max !== now.max && then.max > 0 && { hp: then.max }),
        ...(pools && { current_hp: pools.hp, temp_hp: pools.temp }),
      },
    };
  }

  has(step: TrackStep): boolean {
    const details = this.client.creatures.get(step.who)?.details;
    const sent = this.#sent.get(step.who);
    if (!details) return false;
    if (sent) return sent === summary(step);
    const isKept = ([key, value]: [string, unknown]) => details.sheet[key] === value;
    // A creature stored by a ruleset that had no importance is important until it is sent again.
    const isMarked = "important" in { ...details.inherited.corrections, ...details.corrections };
    return (
      (isMarked || details.sheet.important === (step.player || step.linked)) &&
      details.name === step.name &&
      details.player === step.player &&
      details.linked === step.linked &&
      details.shape_of === step.shape_of &&
      details.helpless === step.helpless &&
      isSameMarks(details.inherited, step.inherited) &&
      String(details.unread) === String(step.unread) &&
      Object.entries(sheetValues(step)).every(isKept)
    );
  }

  isCurrent(actor: Actor): boolean {
    return this.has(this.trackStep(actor));
  }

  /** Whether the GM's marks on this token's sidebar actor have changed since its creature was told. */
  inheritsNewMarks(actor: Actor): boolean {
    const details = this.client.creatures.get(creatureIdOf(actor))?.details;
    return !!details && !isSameMarks(details.inherited, this.#inherited(actor));
  }

  markSent(step: TrackStep): void {
    this.#sent.set(step.who, summary(step));
  }

  /** While all is paused, nothing new is carried over. */
  #trueForm(actor: Actor): string | undefined {
    const { creatures, world } = this.client;
    const isSpent = creatures.get(creatureIdOf(actor))?.details.carried_over;
    return isSpent || !world.settings.paused ? trueFormOf(actor) : undefined;
  }

  #inherited({ token }: Actor): Marks {
    const base = token?.baseActor && this.client.creatures.get(creatureIdOf(token.baseActor));
    return base?.details.marks ?? NO_MARKS;
  }

  /** An ally whose last token is taken off the map stays linked, or the rules might kill it as a nameless foe. */
  #isLinked(actor: Actor): boolean {
    if (actor.isToken) return false;
    if (actor.prototypeToken.actorLink) return true;
    const tokens = worldTokens().filter(({ actorId }) => actorId === actor.id);
    const wasLinked = this.client.creatures.get(creatureIdOf(actor))?.details.linked ?? false;
    return tokens.length > 0 ? tokens.some(({ actorLink }) => actorLink) : wasLinked;
  }
}

function isSameMarks(a: Marks, b: TrackStep["inherited"]): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function sheetValues({ sheet }: TrackStep): TrackStep["sheet"] {
  const { current_hp: _hp, temp_hp: _temp, ...values } = sheet;
  return values;
}

function summary(step: TrackStep): string {
  return JSON.stringify({ ...step, sheet: sheetValues(step) });
}
