/** Puts a hit in the service's terms. The ruleset decides there what each happening means. */
import type { Manifest, ReportStep, StepForm } from "../client/protocol";
import type { Step } from "../client/types";
import type { Happening } from "../sheets/happenings";
import type { HitData } from "./pending-hit";

/** The steps that such a happening leads to. With none, it need not be reported. */
export function stepsFollowing(manifest: Manifest, kind: StepForm["follows"]): string[] {
  return Object.keys(manifest.steps).filter((step) => manifest.steps[step]?.follows === kind);
}

/**
 * `isTarget` says whether being attacked can matter to a creature. `hiddenLoss` is how far this
 * creature's hit points are below the lowest that its sheet can show.
 */
export function stepsOf(
  data: HitData,
  who: string,
  manifest: Manifest,
  isTarget: (id: string) => boolean,
  hiddenLoss: number,
): Step[] {
  const reports = data.happenings.flatMap((happening): ReportStep[] => {
    const { kind } = happening;
    const isAction = kind === "exerted" || kind === "attacked";
    if (isAction && stepsFollowing(manifest, kind).length === 0) return [];
    const subjects = kind === "attacked" ? happening.targets.filter(isTarget) : who;
    if (subjects.length === 0) return [];
    const source = data.source && { source: data.source };
    return [
      { do: "report", who: subjects, happening: onTheWire(happening, data, hiddenLoss), ...source },
    ];
  });
  const steps = data.steps.map((step) => {
    const field = manifest.steps[step.do]?.fields.find(({ prefill }) => prefill === "helpless");
    return { ...(field && { [field.name]: data.helpless }), ...step, who };
  });
  return [...reports, ...steps];
}

/** `helpless` is sent either way, since the creature may have woken or fallen asleep since. */
function onTheWire(
  happening: Happening,
  { actor, helpless, inCombat, moment }: HitData,
  hiddenLoss: number,
): ReportStep["happening"] {
  switch (happening.kind) {
    case "blow":
      return { ...happening, helpless };
    case "lowered": {
      const { tempFirst: temp_first, withMaximum: with_maximum, ...rest } = happening;
      return { ...rest, temp_first, with_maximum, in_combat: inCombat, helpless };
    }
    case "healed": {
      const { toTotal, cure, ...rest } = happening;
      const spell = cure && {
        cure: { spell: cure.spell, level: cure.level },
        casting: cure.casting,
      };
      return { ...rest, ...spell, amount: rest.amount + (toTotal ? hiddenLoss : 0) };
    }
    case "saved": {
      const isItsTurn = moment.combats.some(({ who }) => who === actor);
      return { ...happening, ...(inCombat && { turn: isItsTurn ? "own" : "other" }) };
    }
    case "attacked":
      return { kind: "attacked" };
    default:
      return happening;
  }
}
