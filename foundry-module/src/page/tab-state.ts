/** What this browser tab remembers. It outlasts a reload and goes when the tab closes. */

import type { Pairing } from "../client/pairing";
import type { Tab } from "../panel";

/** Each is an entry in the browser's history, so that Back and Forward move between them. */
interface Position {
  world?: string;
  tab?: Tab;
}

const TOKEN_KEY = "bleedout.token";

export const storedToken = (): string | null => sessionStorage.getItem(TOKEN_KEY);
export const storeToken = (token: string): void => sessionStorage.setItem(TOKEN_KEY, token);
export const forgetToken = (): void => sessionStorage.removeItem(TOKEN_KEY);

export const position = (): Position => history.state ?? {};
export const moveTo = (next: Position): void => history.pushState(next, "");

/**
 * Moves a link's token out of the address bar, where a shared screen would show it. The app's link
 * has a ticket instead, which the service exchanges for the token once.
 */
export async function takeTokenFromLink(): Promise<void> {
  const link = new URLSearchParams(location.hash.slice(1));
  const ticket = link.get("ticket");
  if (!ticket && !link.get("token")) return;
  history.replaceState({ world: link.get("world") ?? undefined }, "", location.pathname);
  const token = ticket ? await redeem(ticket).catch(() => null) : link.get("token");
  if (token) storeToken(token);
}

async function redeem(ticket: string): Promise<string | null> {
  return (await fetch("ticket", { headers: { ticket } })).json();
}

/** The page speaks only to the service that served it, by whatever address reached it. */
export const pairingWith = (token: string): Pairing => ({
  address: new URL(".", location.href).href,
  token,
});
