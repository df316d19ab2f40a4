import { nothing } from "lit";
import type { HistoryEntry } from "../../client/protocol";
import { button } from "../../widgets/button";
import { say, sayNames } from "../../words";
import type { PanelContext } from "../context";

export function sayTitle({ kind, steps: own, target_steps }: HistoryEntry): string {
  const steps = kind === "command" ? own : target_steps;
  const told = steps.length > 1 ? steps.filter((step) => step !== "track") : steps;
  const what = told.map((step) => say(`step.${step}`)).join(", ");
  if (kind === "command") return what;
  return say(`panel.history.kind.${kind}`, { what: what || say("panel.history.revision") });
}

/** The names of the entry's targets, and of any other creature that it affected. */
export function saySubjects(entry: HistoryEntry, nameOf: (id: string) => string): string {
  return sayNames([...new Set([...entry.subjects, ...entry.who])].map(nameOf));
}

/** One click turns a blow into a correction, or back. `who` narrows it to one creature. */
export function recastButton(panel: PanelContext, entry: HistoryEntry, who?: string): unknown {
  const { seq, recast: into, undone } = entry;
  if (!into || undone) return nothing;
  return button(
    say(`panel.history.recast.${into}`),
    () => panel.revise({ type: "recast", seq, into, who }),
    { kind: "quiet", hint: say(`panel.history.recast_hint.${into}`) },
  );
}
