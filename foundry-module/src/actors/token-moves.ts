/**
 * Tells a token's move from a copy. Foundry moves a token to another scene by creating one and
 * deleting the other, in either order. Every client draws the same conclusion as it sees that, and
 * a GM's saves it in a world setting, which no player can write.
 */

import { read, worldTokens } from "../foundry/api";
import { anyStampOf, hitsIn, readFlag, stampOf } from "./flags";
import { actorUuidOf, mayBecome, movedTokens, tokenAt, tokenOf, withoutShape } from "./identity";
import { save, worldState } from "./settings";
import { readPools } from "./sheet";

/** A script deletes the old token within this time, and its wounds need not flicker meanwhile. */
const UNDECIDED_MS = 500;
/** A GM who pastes a token on another scene and goes back to delete the first takes this long. */
const BY_HAND_MS = 30_000;

interface Copy {
  of: string;
  undecided: boolean;
  /** The `seq` of its own stamp, once it has been painted as itself. */
  seq?: number;
  wasHit?: boolean;
}

export class TokenMoves {
  readonly #recentCopies = new Map<TokenDocument, Copy>();

  /** `onChange` hears of an actor that has become another creature, or is now known to be a copy. */
  constructor(private readonly onChange: (actor: Actor) => void) {}

  /** Call before anything else listens to tokens, so that it finds them as they are now known. */
  start(): void {
    this.#takeSaved();
    for (const token of worldTokens()) this.#adoptLeftCreature(token);
    this.#save();
    Hooks.on("createToken", (token) => this.#created(token));
    Hooks.on("deleteToken", (token, options, userId) => this.#deleted(token, options, userId));
  }

  /** Follows the saved moves, for any that this client did not recognise. */
  load(): void {
    for (const { actor } of this.#takeSaved()) if (actor) this.onChange(actor);
  }

  /** Whether this actor's token has only just appeared, and may yet replace the one it was made from. */
  isUndecided({ token }: Actor): boolean {
    return !!token && this.#recentCopies.get(token)?.undecided === true;
  }

  /** Notes that a copy was hit or healed, which its hit points do not show if they are at 0. */
  actorChanged(actor: Actor, hasHits: boolean): void {
    const copy = actor.token && this.#recentCopies.get(actor.token);
    if (!copy || copy.undecided) return;
    const seq = stampOf(actor)?.seq;
    copy.wasHit ||= hasHits || (copy.seq !== undefined && copy.seq !== seq);
    copy.seq = seq;
  }

  #takeSaved(): TokenDocument[] {
    return Object.entries(game.settings.get("bleedout", "movedTokens")).flatMap(([uuid, id]) => {
      const token = movedTokens.get(uuid) !== id && tokenAt(uuid);
      if (token) movedTokens.set(uuid, id);
      return token || [];
    });
  }

  #created(token: TokenDocument): void {
    if (token.actorLink) return;
    const uuid = actorUuidOf(token);
    const claimed = claimOf(token);
    const source = claimed ? tokenOf(claimed) : null;
    const isTaken = (id: string) => ![null, token].includes(tokenOf(id));
    let id = uuid;
    while (isTaken(id)) id += "+";
    if (id !== uuid) movedTokens.set(uuid, id);

    const isCopy =
      claimed &&
      source?.actor &&
      source !== token &&
      token.actor &&
      mayBecome(token.actor, source.actor);
    if (isCopy) {
      this.#noteCopy(token, claimed);
      return;
    }
    this.#adoptLeftCreature(token);
    this.#save();
  }

  #noteCopy(token: TokenDocument, of: string): void {
    const copy: Copy = { of, undecided: true };
    this.#recentCopies.set(token, copy);
    setTimeout(() => {
      if (!this.#recentCopies.has(token) || !token.actor) return;
      copy.undecided = false;
      this.onChange(token.actor);
      this.#save();
    }, UNDECIDED_MS);
    setTimeout(() => this.#recentCopies.delete(token), BY_HAND_MS);
  }

  /** A copy of an unhurt token keeps its flags for ever, so they are no sign of a move. */
  #adoptLeftCreature(token: TokenDocument): void {
    const id = claimOf(token);
    if (!id || tokenOf(id) || !token.actor || !token.baseActor) return;
    const isHurt = anyStampOf(token.actor)?.hurt || waitingFor(token).length > 0;
    if (isHurt && mayBecome(token.actor, token.baseActor)) assign(token, id);
  }

  #deleted(token: TokenDocument, options: object, userId: string): void {
    if (token.actorLink) return;
    const uuid = actorUuidOf(token);
    const id = movedTokens.get(uuid) ?? uuid;
    movedTokens.delete(uuid);
    this.#recentCopies.delete(token);
    const successor = namedSuccessor(token, options, userId) ?? this.#onlyCopy(token, id);
    if (successor?.actor) {
      this.#recentCopies.delete(successor);
      assign(successor, id);
      this.onChange(successor.actor);
    }
    this.#save();
  }

  /** It is no move if there are several copies, or if the one copy has been hit or healed. */
  #onlyCopy(original: TokenDocument, id: string): TokenDocument | undefined {
    const copies = [...this.#recentCopies].filter(([, { of }]) => of === id);
    const [copy, { undecided = false, wasHit = false } = {}] = copies[0] ?? [];
    if (!copy || copies.length > 1) return undefined;
    const hp = ({ actor }: TokenDocument) => actor && readPools(actor)?.hp;
    const isByHand = copy.parent !== original.parent && !wasHit && hp(copy) === hp(original);
    return undecided || isByHand ? copy : undefined;
  }

  #save(): void {
    if (!game.user.isActiveGM || !worldState().ruleset) return;
    void save(
      "movedTokens",
      Object.fromEntries([...movedTokens].filter(([uuid]) => tokenAt(uuid))),
    );
  }
}

function assign(token: TokenDocument, id: string): void {
  const uuid = actorUuidOf(token);
  if (id === uuid) movedTokens.delete(uuid);
  else movedTokens.set(uuid, id);
}

/** Core's teleport, its cut and paste and dnd5e's return from a shape all name the new token. */
function namedSuccessor(
  token: TokenDocument,
  options: object,
  userId: string,
): TokenDocument | null {
  const uuid = read(options, `replacements.${token.id}`);
  const successor = tokenAt(`${uuid}.Actor.${token.actorId}`);
  const user = game.users.get(userId);
  return user && successor?.actor?.testUserPermission(user, "OWNER") ? successor : null;
}

/** The creatures for which hits wait in a token's own flags. */
function waitingFor(token: TokenDocument): unknown[] {
  return Object.values(hitsIn(token._source.delta)).map((hit) => read(hit, "actor"));
}

/** The creature that a token's own flags say it is, if that is a token of the same sidebar actor. */
function claimOf(token: TokenDocument): string | undefined {
  if (token.actorLink) return undefined;
  const isStamped = readFlag(token._source.delta ?? {}, "stamp") !== undefined;
  const stamp = isStamped && token.actor ? anyStampOf(token.actor) : null;
  const sibling = new RegExp(`^Scene\\.\\w+\\.Token\\.\\w+\\.Actor\\.${token.actorId}\\+*$`);
  return [stamp?.actor, ...waitingFor(token)]
    .map((id) => withoutShape(String(id)))
    .find((id) => sibling.test(id));
}
