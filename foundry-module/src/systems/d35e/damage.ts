/** The system's way of dealing damage and healing, which its chat cards' buttons take. */
import { actorsOf, read, wholeNumber, wrap } from "../../foundry/api";
import type { Cure } from "../../sheets/happenings";
import { cureOn } from "../../sheets/items";
import type { Capture } from "../game-system";
import { noteThreat, watchBlows } from "./blows";
import { items } from "./items";

/** Places among the twenty arguments of `ActorDamageHelper.applyDamage`. */
const EVENT = 0;
const DAMAGE = 7;
const IS_SIMPLE = 13;
const TARGET = 14;

const HELPER_FILE = "systems/D35E/module/actor/helpers/actorDamageHelper.js";

interface DamageHelper {
  applyDamage(...args: unknown[]): Promise<unknown>;
}

/** The system exposes this class from 3.1 on. Earlier versions only export it from its file. */
async function damageHelper(): Promise<DamageHelper> {
  const exposed = read<DamageHelper>(game, "D35E.ActorDamageHelper");
  return exposed ?? (await import(foundry.utils.getRoute(HELPER_FILE))).ActorDamageHelper;
}

/** The spell on the chat card whose button was clicked. */
function cureBehind(event: unknown): Cure | undefined {
  const button = read(event, "target");
  if (!(button instanceof Element)) return undefined;
  const { messageId = "" } = button.closest<HTMLElement>("[data-message-id]")?.dataset ?? {};
  return cureOn(items, game.messages.get(messageId));
}

function targetsOf(args: unknown[]): Actor[] {
  const target = args[TARGET];
  if (target instanceof Actor) return [target];
  return actorsOf(game.user.targets.size ? game.user.targets : canvas?.tokens?.controlled);
}

export async function watchDamageButtons(capture: Capture): Promise<void> {
  const helper = await damageHelper();
  wrap<unknown, unknown[]>(helper, "applyDamage", (_helper, original, ...args) => {
    noteThreat(args);
    const loss = args[IS_SIMPLE] ? wholeNumber(args[DAMAGE]) : undefined;
    const cause = { how: "dealt", loss, cure: cureBehind(args[EVENT]) } as const;
    return capture.during(targetsOf(args), cause, () => original(...args));
  });
  watchBlows(helper, capture);
}

export async function dealDamage(actor: Actor, amount: number): Promise<unknown> {
  const args = Object.assign(Array(TARGET).fill(null), {
    [DAMAGE]: amount,
    [IS_SIMPLE]: true,
    [TARGET]: actor,
  });
  return (await damageHelper()).applyDamage(...args);
}
