/** A tab that is not drawn gets few animation frames, as a hidden one does, and none of Chromium's. */
import { instances } from "../applications/application.js";

const UNDRAWN_FRAME_MS = 250;
const root = document.documentElement;
const requestRealFrame = requestAnimationFrame.bind(window);
const waiting = [];
let timer;

/** Runs what waits for a frame, so that a test sees the tab as it is now. */
export function runFrame() {
  clearTimeout(timer);
  for (const draw of waiting.splice(0)) draw(performance.now());
}

window.requestAnimationFrame = (draw) => {
  if (!root.hidden) return requestRealFrame(draw);
  if (waiting.push(draw) === 1) timer = setTimeout(runFrame, UNDRAWN_FRAME_MS);
};

/** The address is changed too, so that a reload keeps the choice. */
export function setDrawn(drawn) {
  root.hidden = !drawn;
  history.replaceState(null, "", location.href.replace(/(&undrawn)?$/, drawn ? "" : "&undrawn"));
  runFrame();
  for (const each of instances.values()) if (each.options.window.positioned) each.setPosition();
}
