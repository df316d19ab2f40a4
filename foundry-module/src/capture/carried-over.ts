/** A shape that changes back is deleted, perhaps with hits that the service does not have yet. */
import type { HitData } from "../outbox/pending-hit";

type Part = HitData["happenings"][number] | HitData["steps"][number];

const LOSSES = ["blow", "lowered", "damage", "correct"];
const GAINS = ["healed", "restore"];

const nameOf = (part: Part): string => String("do" in part ? part.do : part.kind);

/** What is left of each hit, by its id, from the loss that empties the shape's own pool onwards. */
export function carriedOver(hits: [id: string, hit: HitData][]): [id: string, hit: HitData][] {
  const inOrder = [...hits].sort(([, a], [, b]) => a.order - b.order);
  const pools = inOrder[0]?.[1].before;
  if (!pools) return [];
  let { hp, temp } = pools;

  function leftOf<Same extends Part>(part: Same): Same[] {
    const amount = "amount" in part ? Number(part.amount) : 0;
    if (hp <= 0) return amount > 0 ? [part] : [];
    if (nameOf(part) === "temp" && "value" in part) temp = Number(part.value);
    if (GAINS.includes(nameOf(part))) hp = Math.min(hp + amount, pools?.max ?? hp);
    if (!LOSSES.includes(nameOf(part))) return [];
    const fromTemp = "tempFirst" in part && !part.tempFirst ? 0 : Math.min(temp, amount);
    temp -= fromTemp;
    hp -= amount - fromTemp;
    return hp < 0 ? [{ ...part, amount: -hp }] : [];
  }

  return inOrder.flatMap(([id, hit]): [string, HitData][] => {
    const [happenings, steps] = [hit.happenings.flatMap(leftOf), hit.steps.flatMap(leftOf)];
    return happenings.length + steps.length > 0 ? [[id, { ...hit, happenings, steps }]] : [];
  });
}
