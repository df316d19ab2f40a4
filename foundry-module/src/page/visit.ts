/** What this tab remembers. It outlasts a reload and goes when the tab closes. */
import type { Pairing } from "../service/pairing";

export interface Visit {
  token?: string;
  world?: string;
}

const KEY = "bleedout.visit";

export function remember(visit: Visit): void {
  sessionStorage.setItem(KEY, JSON.stringify(visit));
}

export const recall = (): Visit => JSON.parse(sessionStorage.getItem(KEY) ?? "{}");

/** Moves a link's token out of the address bar, where a shared screen would show it. */
export function absorbLink(): void {
  const link = new URLSearchParams(location.hash.slice(1));
  const token = link.get("token");
  if (!token) return;
  remember({ token, world: link.get("world") ?? undefined });
  history.replaceState(null, "", location.pathname);
}

/** The page speaks only to the service that served it, by whatever address reached it. */
export const pairingWith = (token: string): Pairing => ({
  address: new URL(".", location.href).href,
  token,
});
