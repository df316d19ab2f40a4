/** Foundry shows a notification as HTML, and ours hold names. */
export function warn(text: string, { permanent = false } = {}): void {
  ui.notifications.warn(foundry.utils.escapeHTML(text), { permanent });
}
