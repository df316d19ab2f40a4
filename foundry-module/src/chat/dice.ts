import type { Roll as RulesRoll } from "../client/protocol";

/** A roll that the service made, as Foundry stores one, so that dice modules show those faces. */
export function foundryRoll({ dice, faces, total }: RulesRoll): string {
  const sides = Number(dice.split("d")[1]);
  // All that is not a face: the bonus, and under Novus the dice that were taken away.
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
