/** Turns Foundry's many document hooks into two facts: an actor may have changed, or is gone. */

import { isOurs, listen, read } from "../foundry/api";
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

interface ActorWatcher {
  changed(actor: Actor, change: ActorChange): void;
  /** Some actors may no longer exist. */
  deleted(): void;
}

function sidebarActorOf({ baseActor }: TokenDocument): Actor[] {
  return baseActor ? [baseActor] : [];
}

export function watchActors(watcher: ActorWatcher): void {
  const tell = (actors: Actor[], change: ActorChange) => {
    for (const actor of actors) if (isActorId(actor.uuid)) watcher.changed(actor, change);
  };
  const changed = (actor: Actor, options: object, change: ActorChange) => {
    tell([actor], { ours: isOurs(options), ...change });
    tell(inheritorsOf(actor), { repaint: true });
  };
  const mayHaveEnded = (shape: Actor) => {
    tell(otherFormsOf(shape), { repaint: true });
    watcher.deleted();
  };
  const partChanged = (part: Item | ActiveEffect, options: object) => {
    const owner = part.parent instanceof Item ? part.parent.parent : part.parent;
    if (owner instanceof Actor) changed(owner, options, { repaint: true });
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
  for (const type of ["Item", "ActiveEffect"] as const) {
    Hooks.on(`create${type}`, partChanged);
    Hooks.on(`update${type}`, (part: Item | ActiveEffect, _changes: object, options: object) =>
      partChanged(part, options),
    );
    Hooks.on(`delete${type}`, partChanged);
  }
  Hooks.on("updateToken", (token, changes, options) => {
    if ("actorLink" in changes || "actorId" in changes) watcher.deleted();
    if ("actorLink" in changes) tell(sidebarActorOf(token), {});
    tell(unlinkedActors([token]), { ours: isOurs(options) });
  });
  Hooks.on("createActor", (actor) => tell([actor, ...inheritorsOf(actor)], { repaint: true }));
  Hooks.on("createToken", (token) => {
    if (token.actorLink) tell(sidebarActorOf(token), {});
    tell(unlinkedActors([token]), { repaint: true });
  });
  Hooks.on("createScene", (scene) =>
    tell(unlinkedActors(scene.tokens.filter(isInPlay)), { repaint: true }),
  );
  Hooks.on("deleteActor", mayHaveEnded);
  for (const type of ["Token", "Scene"] as const) {
    Hooks.on(`delete${type}`, () => watcher.deleted());
  }
  listen("bleedout.pathsChanged", () => tell(actorsInPlay(), { repaint: true }));
}
