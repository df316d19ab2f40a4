import { type Greeting, Link, type Outage } from "./link";
import type { Pairing } from "./pairing";
import type * as wire from "./protocol";
import { randomId } from "./random-id";
import { Signals } from "./signals";
import type { Changes, Creature, Query, Reply, Request, Revision, Step } from "./types";

export type Connection = "connecting" | "online" | Outage;
export type Signature = Partial<Omit<wire.Command, "type" | "steps" | "preview">>;

/** The service's refusal, or `offline` for a request that was not sent. */
export class ServiceError extends Error {
  constructor(
    readonly code: wire.Failure["code"] | "offline",
    message = "",
  ) {
    super(message);
  }
}

/** A client that has had its welcome. */
export type Connected = ServiceClient & { world: wire.WorldInfo; manifest: wire.Manifest };

export function isConnected(client: ServiceClient | null): client is Connected {
  return client?.connection === "online";
}

type Unanswered = { request: Request } & Omit<PromiseWithResolvers<Reply>, "promise">;

/**
 * A live copy of one world. A request made while offline is refused at once; one that loses its
 * connection on the way is sent again on return, which its id makes harmless.
 */
export class ServiceClient extends Signals<{
  /** `connection` or `lease` changed. */
  connection: Connection;
  /** `health` or `storageFailure` changed. */
  health: undefined;
  /** The whole world was read afresh. */
  welcome: wire.Welcome;
  /** A journal entry. A `repeat` answers a command that the last welcome already included. */
  changes: { changes: Changes; repeat: boolean };
}> {
  connection: Connection = "connecting";
  /** What a screen shows: `connection`, or `unresponsive` as soon as an answer is overdue. */
  health: Connection = "connecting";
  /** Why the service could not save, until it next does. */
  storageFailure: string | null = null;
  /** The service's own words for the last outage, if it gave any. */
  outageReason = "";
  lease = false;
  seq = 0;
  version: string | null = null;
  world: wire.WorldInfo | null = null;
  /** What the world's ruleset says of itself. */
  manifest: wire.Manifest | null = null;
  /** The installed rulesets, the default first. */
  rulesets: wire.RulesetSummary[] = [];
  /** Oldest first. */
  readonly creatures = new Map<string, Creature>();
  readonly #unanswered = new Map<string, Unanswered>();
  readonly #link: Link;

  /** `user` signs every journal entry that names nobody else. */
  constructor(
    readonly pairing: Pairing,
    greeting: Greeting,
    readonly user: string,
  ) {
    super();
    this.#link = new Link(pairing, greeting);
    this.#link.on("reply", (reply) => this.#receive(reply));
    this.#link.on("overdue", () => this.#setHealth("unresponsive", this.storageFailure));
    this.#link.on("down", ({ outage, reason }) => {
      this.lease = false;
      this.outageReason = reason;
      const isNew = outage !== this.connection;
      this.connection = outage;
      this.#setHealth(outage, null);
      if (isNew) this.emit("connection", outage);
    });
  }

  command(steps: Step[], signature: Signature = {}): Promise<wire.Result> {
    return this.#request({ type: "command", id: randomId(), by: this.user, steps, ...signature });
  }

  revise(revision: Revision): Promise<wire.Result> {
    return this.#request({ id: randomId(), by: this.user, ...revision });
  }

  preview(revision: Revision): Promise<wire.Preview> {
    return this.#request({ id: randomId(), ...revision, preview: true });
  }

  /** What a change of options or of ruleset would do. */
  previewRules(step: wire.SettingsStep | wire.RulesetStep): Promise<wire.Preview> {
    return this.#request({ type: "command", id: randomId(), steps: [step], preview: true });
  }

  ask<Q extends Query>(query: Q): Promise<Extract<Reply, { type: Q["type"] }>> {
    return this.#request({ id: randomId(), ...(query as Query) });
  }

  close(): void {
    this.#link.close();
    for (const { reject } of this.#unanswered.values()) reject(new ServiceError("offline"));
    this.#unanswered.clear();
  }

  #request<Answer extends Reply>(request: Request): Promise<Answer> {
    return new Promise<Reply>((resolve, reject) => {
      if (this.connection !== "online") throw new ServiceError("offline");
      this.#unanswered.set(request.id, { request, resolve, reject });
      this.#link.send(request);
    }) as Promise<Answer>;
  }

  #setHealth(health: Connection, storageFailure: string | null): void {
    if (health === this.health && storageFailure === this.storageFailure) return;
    this.health = health;
    this.storageFailure = storageFailure;
    this.emit("health", undefined);
  }

  #receive(reply: Reply): void {
    const saved = reply.type === "result" || reply.type === "update";
    if (reply.type === "welcome") this.#welcome(reply);
    else if (reply.type === "lease") {
      this.lease = true;
      this.emit("connection", this.connection);
    } else if (saved) this.#change(reply);

    const failure = reply.type === "error" && reply.code === "storage" ? reply.message : null;
    this.#setHealth(this.connection, saved ? null : (failure ?? this.storageFailure));

    if (!("id" in reply) || reply.id === null) return;
    const waiting = this.#unanswered.get(reply.id);
    this.#unanswered.delete(reply.id);
    if (reply.type === "error") waiting?.reject(new ServiceError(reply.code, reply.message));
    else waiting?.resolve(reply);
  }

  #welcome(welcome: wire.Welcome): void {
    this.creatures.clear();
    this.#absorb(welcome);
    this.version = welcome.version;
    this.rulesets = welcome.rulesets;
    this.lease = welcome.lease;
    this.connection = "online";
    this.#setHealth("online", null);
    for (const { request } of this.#unanswered.values()) this.#link.send(request);
    this.emit("welcome", welcome);
    this.emit("connection", this.connection);
  }

  #change(changes: Changes): void {
    const repeat = changes.seq <= this.seq;
    if (!repeat) {
      for (const id of changes.removed) this.creatures.delete(id);
      this.#absorb(changes);
    }
    this.emit("changes", { changes, repeat });
  }

  #absorb({ seq, world, manifest, creatures, details }: Changes | wire.Welcome): void {
    this.seq = seq;
    if (world) this.world = worldAfter(world, this.world);
    this.manifest = manifest ?? this.manifest;
    for (const creature of creaturesAfter({ creatures, details }, this.creatures)) {
      this.creatures.set(creature.id, creature);
    }
  }
}

/** The world in a change or a preview, which leaves out an injury table that is as it was `before`. */
export function worldAfter(world: wire.WorldInfo, before: wire.WorldInfo | null): wire.WorldInfo {
  return {
    ...world,
    options: { ...(before && { injuries: before.options.injuries }), ...world.options },
  };
}

/** Those in a change or a preview, which leaves out any injuries that are as they were `before`. */
export function creaturesAfter(
  { creatures, details }: Pick<Changes, "creatures" | "details">,
  before: ReadonlyMap<string, Creature>,
): Creature[] {
  return Object.entries(creatures).map(([id, view]) => {
    const own = details[id] as wire.Details;
    return { id, view, details: own, injuries: own.injuries ?? before.get(id)?.injuries ?? [] };
  });
}
