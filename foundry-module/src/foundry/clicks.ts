/** Knows whether a change to a condition was asked for by a real click on its own control. */
import { listen, read } from "./api";

/** Time for a system to finish the writes that one click starts, on a slow connection. */
const CLICK_LASTS_MS = 10_000;

/** The option that names the status which a user clicked. It reaches every client. */
const CLICKED = "bleedoutClicked";

const ROW_ACTIONS = "[data-action=toggle], [data-action=delete], .effect-toggle, .effect-delete";

interface StatusChange {
  status: string;
  on: boolean;
  /** The effect that shows the condition, for a click on its row in a sheet. */
  effectId?: string | null;
}

interface Click {
  status: string | undefined;
  effectId: string | undefined;
  /** How far a click on an effect's row has got. Until an action is `chosen`, it only looks. */
  stage: "row" | "chosen" | "confirmed";
  at: number;
  /** The actor and direction of the first change that it led to. It accounts for no others. */
  ledTo?: string;
}

let lastClick: Click | undefined;

/** The token HUD, the combat tracker and the systems' sheets each mark their controls their own way. */
function statusAt(target: Element): string | undefined {
  if (target.closest("[data-action=toggleDefeated]")) return CONFIG.specialStatusEffects.DEFEATED;
  const toggle = target.closest<HTMLElement>("[data-status-id], [data-condition-id]")?.dataset;
  const checkbox = target.getAttribute("name")?.match(/\.conditions\.(\w+)$/);
  return toggle?.statusId ?? toggle?.conditionId ?? checkbox?.[1];
}

function noteClick(event: Event): void {
  if (!event.isTrusted) return;
  const target = event.target as Element;
  const at = performance.now();
  // Deleting an effect from its row goes on through a menu and a confirmation.
  const open = lastClick?.effectId && !lastClick.ledTo ? lastClick : undefined;
  if (open?.stage === "row" && target.closest("#context-menu")) {
    lastClick = { ...open, stage: "chosen", at };
  } else if (open?.stage === "chosen" && target.closest("dialog, .dialog")) {
    lastClick = { ...open, stage: "confirmed", at };
  } else {
    const effectId = target.closest<HTMLElement>("[data-effect-id]")?.dataset.effectId;
    const stage = event.type === "click" && target.closest(ROW_ACTIONS) ? "chosen" : "row";
    lastClick = { status: statusAt(target), effectId, stage, at };
  }
}

export function watchClicks(): void {
  const watch = (view: Window) => {
    for (const type of ["click", "contextmenu"]) view.addEventListener(type, noteClick, true);
  };
  watch(window);
  listen("openDetachedWindow", (_id: string, detached: Window) => watch(detached));
}

/** Ask on the client that is about to write the change. */
export function wasClicked(actor: Actor, { status, on, effectId }: StatusChange): boolean {
  const click = lastClick;
  if (!click || performance.now() - click.at > CLICK_LASTS_MS) return false;
  const isOnRow = effectId && click.effectId === effectId && click.stage !== "row";
  if (click.status !== status && !isOnRow) return false;
  const change = `${actor.uuid} ${on}`;
  click.ledTo ??= change;
  return click.ledTo === change;
}

/** Call before a write is sent. Returns whether a click asked for this change. */
export function markIfClicked(options: object, actor: Actor, change: StatusChange): boolean {
  const clicked = wasClicked(actor, change);
  if (clicked) Reflect.set(options, CLICKED, change.status);
  return clicked;
}

/** The user whose click made a write change this status. Undefined for automation. */
export function clickerOf(status: string, options: object, userId: string): string | undefined {
  return read(options, CLICKED) === status ? userId : undefined;
}
