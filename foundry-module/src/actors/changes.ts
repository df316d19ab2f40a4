/** Turns Foundry's many document hooks into two facts: an actor may have changed, or is gone. */

import { documentHooks, isOurs, listen, read } from "../foundry/api";
import { setsModifiedScore } from "../sheets/modifier";
import { isActorId, otherFormsOf } from "./identity";
import { actorsInPlay, inheritorsOf, isInPlay, unlinkedActors } from "./in-play";

export interface ActorChange {
  /** Bleedout wrote this to this very actor. */
  ours?: boolean;
  /** Its effects or items may have changed, so it may need painting. */
  repaint?: boolean;
  /** The update, and the user who Foundry says made it. */
  update?: { changes: object; userId: string };
}

/** `onDelete` hears that some actors may no longer exist. */
export function watchActors(
  onChange: (actor: Actor, change: ActorChange) => void,
  onDelete: () => void,
): void {
  const tell = (actors: (Actor | null | undefined)[], change: ActorChange) => {
    for (const actor of actors) if (actor && isActorId(actor.uuid)) onChange(actor, change);
  };
  const changed = (actor: Actor, options: object, change: ActorChange) => {
    tell([actor], { ours: isOurs(options), ...change });
    tell(inheritorsOf(actor), { repaint: true });
  };
  const mayHaveEnded = (shape: Actor) => {
    tell(otherFormsOf(shape), { repaint: true });
    onDelete();
  };

  Hooks.on("updateActor", (actor, changes, options, userId) => {
    // A game system keeps its record of an actor's shape in its own flags.
    const mayBeReshaped = read(changes, `flags.${game.system.id}`) !== undefined;
    changed(actor, options, {
      update: { changes, userId },
      repaint: mayBeReshaped || setsModifiedScore(actor, changes),
    });
    if (mayBeReshaped) mayHaveEnded(actor);
  });
  for (const hook of documentHooks("Item", "ActiveEffect")) {
    listen(hook, ({ parent }: Item | ActiveEffect, ...rest: [object, object]) => {
      const owner = parent instanceof Item ? parent.parent : parent;
      const options = rest[hook.startsWith("update") ? 1 : 0];
      if (owner instanceof Actor) changed(owner, options, { repaint: true });
    });
  }
  Hooks.on("updateToken", (token, changes, options) => {
    if ("actorLink" in changes || "actorId" in changes) onDelete();
    if ("actorLink" in changes || "disposition" in changes) tell([token.baseActor], {});
    tell(unlinkedActors([token]), { ours: isOurs(options) });
  });
  Hooks.on("createActor", (actor) => tell([actor, ...inheritorsOf(actor)], { repaint: true }));
  Hooks.on("createToken", (token) => {
    if (token.actorLink) tell([token.baseActor], {});
    tell(unlinkedActors([token]), { repaint: true });
  });
  Hooks.on("createScene", (scene) =>
    tell(unlinkedActors(scene.tokens.filter(isInPlay)), { repaint: true }),
  );
  Hooks.on("deleteActor", mayHaveEnded);
  Hooks.on("deleteToken", onDelete);
  Hooks.on("deleteScene", onDelete);
  listen("bleedout.pathsChanged", () => tell(actorsInPlay(), { repaint: true }));
}
