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

/** Moves a link's token out of the address bar, where a shared screen would show it. */
export function takeTokenFromLink(): void {
  const link = new URLSearchParams(location.hash.slice(1));
  const token = link.get("token");
  if (!token) return;
  storeToken(token);
  history.replaceState({ world: link.get("world") ?? undefined }, "", location.pathname);
}

/** The page speaks only to the service that served it, by whatever address reached it. */
export const pairingWith = (token: string): Pairing => ({
  address: new URL(".", location.href).href,
  token,
});
