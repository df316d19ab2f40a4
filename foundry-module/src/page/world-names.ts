/** Tells apart worlds that have the same title. */
import type { WorldName } from "../client/protocol";
import { say } from "../words";

const looksOf = (title: string) => title.normalize().replace(/\s+/g, " ").trim();

export function hasNamesake({ id, title }: WorldName, worlds: WorldName[]): boolean {
  return worlds.some((other) => other.id !== id && looksOf(other.title) === looksOf(title));
}

/** For a question or a button's name, which must say which world is meant. */
export function distinctTitle(world: WorldName, worlds: WorldName[]): string {
  return hasNamesake(world, worlds) ? `${world.title} (${world.id})` : world.title;
}

/** Its id, and when it was last played. */
export function sayWhich({ id, title, last_played: at }: WorldName): string {
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  const played = at
    ? say("page.worlds.last_played", { when: new Date(at * 1000).toLocaleString([], style) })
    : say("page.worlds.never_played");
  return id === title ? played : `${id} · ${played}`;
}
