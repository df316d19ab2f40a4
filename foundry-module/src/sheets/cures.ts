/** Tells cure spells by their English names, since no system marks them as such. */
import type { Cure } from "./happenings";

const BY_LEVEL = ["minor", "light", "moderate", "serious", "critical"];

export function cureNamed(name: string | null | undefined, level?: number): Cure | undefined {
  const words = (name ?? "")
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter((word) => !["", "mass", "potion", "scroll", "wand", "of"].includes(word))
    .join(" ");
  const spell =
    words.match(/\bcure (minor|light|moderate|serious|critical) wounds\b/)?.[1] ??
    words.match(/^heal$/)?.[0] ??
    // Fifth edition has one spell, which stands for the cure of the level that it is cast at.
    (/\bcure wounds\b/.test(words) ? BY_LEVEL[Math.min(level ?? 1, 4)] : undefined);
  if (spell === undefined) return undefined;
  return level === undefined ? { spell } : { spell, level };
}
