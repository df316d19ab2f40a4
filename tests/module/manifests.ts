import type { Manifest } from "../../foundry-module/src/client/protocol";

declare const MANIFESTS_JSON: string;

type BuiltIn = "birthright" | "novus" | "fifth" | "third";

/** The real ones, which run.mjs gets from the rules. */
export const { birthright, novus, fifth, third }: Record<BuiltIn, Manifest> =
  JSON.parse(MANIFESTS_JSON);
