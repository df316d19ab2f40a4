import type { TemplateResult } from "lit";
import type { Manifest } from "../client/protocol";
import { say } from "../words";
import { button } from "./button";

/** A button for each result with which the dead can be raised. `send` adds whom. */
export function raiseButtons(
  manifest: Manifest,
  send: (step: { do: string; result: unknown }) => unknown,
): TemplateResult[] {
  const results = manifest.steps.raise_dead?.fields.find(({ name }) => name === "result");
  return (results?.choices ?? []).map(({ name, value }) =>
    button(say(`raise.${name}`), () => send({ do: "raise_dead", result: value })),
  );
}
