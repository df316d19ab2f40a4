import { createStore, del, set, type UseStore, values } from "idb-keyval";
import type { ServiceClient } from "../client/client";
import { randomId } from "../client/random-id";
import { documentHooks, listen } from "../foundry/api";
import { coalesce } from "../foundry/coalesce";
import { Memory } from "../foundry/memory";
import { type ClockReading, readClock } from "./clock-reading";
import type { Outbox } from "./outbox";

/** A clock reading that this browser saw and the service has not had. */
export interface ClockNote {
  /** Sorts by age, and serves as the id of the command. */
  id: string;
  tab: string;
  moment: ClockReading;
  /** The hits that were waiting then, which go first. */
  after: string[];
  /** Another browser may have reported a later reading, which this one must not take back. */
  past: boolean;
}

/** Keeps turns and time in order until the service has them, through outages and reloads. */
export class ClockLog {
  /** Oldest first. */
  readonly #notes = new Map<string, ClockNote>();
  #store?: UseStore;
  /** The highest `seq` that the journal can have reached, unless another browser has written to it. */
  readonly #reach = new Memory<number>("journal");
  #last: ClockReading | null = null;
  readonly #tab = randomId();
  #notedAt = 0;

  constructor(private readonly outbox: Outbox) {}

  get oldest(): ClockNote | undefined {
    return this.#notes.values().next().value;
  }

  async load(): Promise<void> {
    this.#reach.load();
    this.#store = createStore(`bleedout/${game.world.id}`, "clock");
    // Two tabs of one browser note the same readings, and one may lag behind the other.
    const firstToSee = new Map<string, string>();
    for (const note of await values<ClockNote>(this.#store)) {
      const seen = JSON.stringify(note.moment);
      if (!firstToSee.has(seen)) firstToSee.set(seen, note.tab);
      if (firstToSee.get(seen) === note.tab) this.#notes.set(note.id, note);
      else this.drop(note.id);
    }
  }

  follow(client: ServiceClient): void {
    // The writer may have a command on its way whose answer it will never see.
    const keepReach = () => this.#reach.set("reach", client.seq + Number(client.lease));
    client.on("welcome", ({ seq }) => {
      if (seq > (this.#reach.get("reach") ?? seq)) {
        for (const note of this.#notes.values()) this.#keep({ ...note, past: true });
      }
    });
    client.on("connection", (connection) => connection === "online" && keepReach());
    client.on("changes", ({ changes }) => {
      if (!client.lease && changes.entry.steps.includes("clock")) this.dropAll();
      keepReach();
    });
  }

  /** Notes the present reading, unless no creature can be affected by the time that has passed. */
  observe(client: ServiceClient): void {
    if (!this.#last || mayOweTime(this.#last, readClock(), client)) this.note();
  }

  note(): void {
    this.#last = readClock();
    this.#notedAt = Math.max(Date.now(), this.#notedAt + 1);
    const id = `${this.#notedAt}-${this.#tab}`;
    const after = this.outbox.unanswered.map((hit) => hit.id);
    this.#keep({ id, tab: this.#tab, moment: this.#last, after, past: false });
  }

  drop(id: string): void {
    this.#notes.delete(id);
    void del(id, this.#store);
  }

  dropAll(): void {
    for (const id of this.#notes.keys()) this.drop(id);
  }

  #keep(note: ClockNote): void {
    this.#notes.set(note.id, note);
    void set(note.id, note, this.#store);
  }
}

/** False only where no turn passed, and too little time to matter, as under a real-time clock. */
export function mayOweTime(from: ClockReading, to: ClockReading, client: ServiceClient): boolean {
  if (JSON.stringify(from.combats) !== JSON.stringify(to.combats)) return true;
  const seconds = to.time - from.time;
  if (seconds === 0) return false;
  const { world } = client;
  if (!world || world.calendar !== null || seconds < 0 || seconds >= world.round_seconds)
    return true;
  return [...client.creatures.values()].some(
    ({ details }) => details.status.deadline || details.care,
  );
}

/** The clock may not have moved: D35E also fires `updateCombat` when nothing has changed. */
export function watchClock(listener: () => void): void {
  // A combat sorts its turns again only after the hooks of its combatants have fired.
  const soon = coalesce(listener);
  for (const hook of [...documentHooks("Combat", "Combatant"), "updateWorldTime"])
    listen(hook, soon);
}
