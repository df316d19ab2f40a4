import type { Roll as RulesRoll } from "../client/protocol";
import { sidesOf } from "../words";

/** Converts the service's roll to Foundry's format, so that dice modules show the same faces. */
export function foundryRoll({ dice, faces, total }: RulesRoll): string {
  const sides = sidesOf({ dice });
  // The bonus, and any dice that the ruleset subtracts.
  const rest = total - faces.reduce((sum, face) => sum + face, 0);
  const operator = rest < 0 ? "-" : "+";
  const results = faces.map((result) => ({ result, active: true }));
  const terms = [
    { class: "Die", number: faces.length, faces: sides, modifiers: [], results },
    ...(rest === 0
      ? []
      : [
          { class: "OperatorTerm", operator },
          { class: "NumericTerm", number: Math.abs(rest) },
        ]),
  ];
  return JSON.stringify({
    class: "Roll",
    options: {},
    dice: [],
    formula: `${faces.length}d${sides}${rest === 0 ? "" : ` ${operator} ${Math.abs(rest)}`}`,
    terms: terms.map((term) => ({ ...term, options: {}, evaluated: true })),
    total,
    evaluated: true,
  });
}
