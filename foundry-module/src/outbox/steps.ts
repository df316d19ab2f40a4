/** Puts an entry into the steps of the world's ruleset. */
import type { RuleStep } from "../client/protocol";
import type { RulesetName } from "../client/types";
import type { Happening } from "../systems/adapter";
import type { Entry } from "./pending-hit";

/** `isTarget` says whether being attacked can matter to a creature. */
export function stepsOf(
  entry: Entry,
  creatureId: string,
  ruleset: RulesetName,
  isTarget: (id: string) => boolean,
): RuleStep[] {
  // Said either way, since the creature may have woken or fallen asleep while the hit waited.
  const helpless = ruleset === "birthright" && { helpless: entry.helpless };
  const own = [
    ...entry.happenings.flatMap((each) => ownSteps(each, entry, ruleset)),
    ...entry.steps,
  ];
  const steps: RuleStep[] = own.map((step) => ({
    ...(step.do === "damage" && helpless),
    ...step,
    who: creatureId,
  }));
  const targets = entry.happenings.flatMap((each) =>
    each.kind === "attacked" ? each.targets : [],
  );
  const who = targets.filter(isTarget);
  return ruleset === "birthright" && who.length > 0 ? [...steps, { do: "attacked", who }] : steps;
}

function ownSteps(happening: Happening, { inCombat }: Entry, ruleset: RulesetName): RuleStep[] {
  const withAmount = (step: RuleStep) => (step.amount ? [step] : []);
  switch (happening.kind) {
    case "blow":
      return withAmount({ do: "damage", amount: happening.amount });
    case "lowered": {
      const { amount, tempFirst, withMaximum } = happening;
      return withAmount(
        inCombat && !withMaximum
          ? { do: "damage", amount }
          : { do: "correct", amount, temp_first: tempFirst },
      );
    }
    case "healed": {
      const { amount, cure } = happening;
      if (!cure || ruleset === "novus") return withAmount({ do: "restore", amount });
      return [{ do: "cure", spell: cure.spell, level: cure.level, amount }];
    }
    case "temp":
      return [{ do: "sheet", sheet: { temp_hp: happening.value } }];
    case "slept":
      return [{ do: "slept" }];
    case "exerted":
      return ruleset === "birthright" ? [{ do: "exert" }] : [];
    case "attacked":
      return [];
  }
}
