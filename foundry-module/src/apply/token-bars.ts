/** Lets a token's bar show any of the ruleset's bars. It reads what a player may see, and stores nothing. */
import { writeOptions } from "../actors/flags";
import { storedManifest } from "../actors/settings";
import { shownOf } from "../actors/shown";
import { read, type UpdateData, update, worldTokens, wrap } from "../foundry/api";
import { say } from "../words";

/** An attribute goes on with the view's fields for the value and the maximum. */
const PREFIX = "bleedout.";
const BARS = ["bar1", "bar2"];

interface Token {
  actor?: Actor | null;
}

type BarArgs = [name: string, options?: { alternative?: string | null }];

function barOf({ actor }: Token, attribute: string) {
  const shown = actor && shownOf(actor);
  const view = shown?.pending?.view ?? shown?.view;
  const [value, max] = attribute
    .split(".")
    .slice(1)
    .map((field) => view?.[field]);
  if (typeof value !== "number" || typeof max !== "number") return null;
  // The rules decide what a blow or a cure does to such a pool, so it cannot be typed over.
  return { type: "bar", attribute, value, max, editable: false };
}

function choices() {
  const manifest = storedManifest();
  const isPool = (field: string) => manifest?.pools.some(({ name }) => name === field);
  return (manifest?.display.bars ?? []).map(({ value, max }) => ({
    group: say("modules.bar.group"),
    value: `${PREFIX}${value}.${max}`,
    label: say(`${isPool(value) ? "pool" : "short"}.${value}`),
  }));
}

/** Call at `setup`. The game system's own class is wrapped, since some make every bar editable. */
export function offerTokenBars(): void {
  const { documentClass } = CONFIG.Token;
  for (const { prototype } of [documentClass, foundry.data.PrototypeToken]) {
    wrap<Token, BarArgs>(prototype, "getBarAttribute", (token, original, ...args) => {
      const [name, options] = args;
      const attribute = options?.alternative || read<string>(token, `${name}.attribute`);
      return attribute?.startsWith(PREFIX) ? barOf(token, attribute) : original(...args);
    });
  }
  wrap(documentClass, "getTrackedAttributeChoices", (_class, original, ...args) =>
    [original(...args), choices()].flat(),
  );
}

/** Foundry v14 reads a bar when it prepares the token, which at first is before we can answer. */
export function redrawTokenBars(): void {
  for (const token of worldTokens().filter((it) => ourBars(it).length > 0)) {
    token.reset();
    token.object?.renderFlags.set({ refreshBars: true });
  }
}

function ourBars(token: object): string[] {
  return BARS.filter((bar) => read<string>(token, `${bar}.attribute`)?.startsWith(PREFIX));
}

/** Empties each bar that shows one of ours, on tokens and on actors' prototype tokens. */
export async function releaseTokenBars(): Promise<void> {
  const empty = async (document: Actor | TokenDocument, token: object, path: string) => {
    const changes: UpdateData = {};
    for (const bar of ourBars(token)) changes[`${path}${bar}.attribute`] = null;
    if (Object.keys(changes).length > 0) await update(document, changes, writeOptions("flags"));
  };
  for (const actor of game.actors) await empty(actor, actor.prototypeToken, "prototypeToken.");
  for (const token of worldTokens()) await empty(token, token, "");
}
