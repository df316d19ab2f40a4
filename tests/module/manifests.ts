import type { Manifest } from "../../foundry-module/src/client/protocol";

declare const MANIFESTS_JSON: string;

/** The real ones, which run.mjs gets from the rules. */
export const { birthright, novus }: Record<"birthright" | "novus", Manifest> =
  JSON.parse(MANIFESTS_JSON);
