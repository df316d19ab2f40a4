import type { ServiceClient } from "../service/client";
import type { TrackStep, WorldInfo } from "../service/protocol";
import type { Pools, SystemAdapter } from "../systems/adapter";
import { nameOf } from "./actors";
import { creatureIdOf } from "./identity";

/** A client that has had its welcome. */
export type Connected = ServiceClient & { world: WorldInfo };

export function isConnected(client: ServiceClient | null): client is Connected {
  return client?.connection === "online";
}

/** Knows whether the service has each actor's sheet as it now reads. */
export class Roster {
  readonly #sent = new Map<string, string>();

  constructor(
    private readonly adapter: SystemAdapter,
    private readonly client: Connected,
  ) {}

  /** With `then`, the sheet as it was before a hit, whatever maximum has come since. */
  trackStep(actor: Actor, then?: Pools | null): TrackStep {
    const { sheet, unread } = this.adapter.readSheet(actor, this.client.world.ruleset);
    const now = this.adapter.readPools(actor);
    const pools = then ?? now;
    return {
      do: "track",
      who: creatureIdOf(actor),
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
    return (
      details.name === step.name &&
      details.player === step.player &&
      String(details.unread) === String(step.unread) &&
      Object.entries(sheetValues(step)).every(isKept)
    );
  }

  isCurrent(actor: Actor): boolean {
    return this.has(this.trackStep(actor));
  }

  markSent(step: TrackStep): void {
    this.#sent.set(step.who, summary(step));
  }
}

function sheetValues({ sheet }: TrackStep): TrackStep["sheet"] {
  const { current_hp: _hp, temp_hp: _temp, ...values } = sheet;
  return values;
}

function summary(step: TrackStep): string {
  return JSON.stringify({ ...step, sheet: sheetValues(step) });
}
