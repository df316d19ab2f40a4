import { actorPrototype, wrap } from "../../foundry/api";
import type { Capture } from "../game-system";

export function watchRest(capture: Capture): void {
  wrap<Actor, [boolean, ...unknown[]]>(actorPrototype(), "rest", (actor, original, ...args) => {
    const [restoreHealth, , longTermCare] = args;
    const act = () => original(...args);
    const isOverruled = restoreHealth && capture.overrules(actor);
    const sleep = { cared: !!longTermCare };
    return isOverruled ? capture.during([actor], { how: "rest", sleep }, act) : act();
  });
}
