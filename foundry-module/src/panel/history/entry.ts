import { nothing } from "lit";
import type { HistoryEntry } from "../../service/protocol";
import { say } from "../../words";
import { button } from "../parts/controls";
import type { Session } from "../session";

export function sayTitle({ kind, steps, target }: HistoryEntry): string {
  if (kind !== "command") return say(`panel.history.kind.${kind}`, { seq: target ?? "" });
  const told = steps.length > 1 ? steps.filter((step) => step !== "track") : steps;
  return told.map((step) => say(`step.${step}`)).join(", ");
}

/** One click turns a blow into a correction, or back. `who` narrows it to one creature. */
export function recastButton(session: Session, entry: HistoryEntry, who?: string): unknown {
  const { seq, recast: into, undone } = entry;
  if (!into || undone) return nothing;
  return button(
    say(`panel.history.recast.${into}`),
    () => session.revise({ type: "recast", seq, into, who }),
    { kind: "quiet", hint: say(`panel.history.recast_hint.${into}`) },
  );
}
