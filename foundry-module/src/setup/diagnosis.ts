/** Finds out why the service cannot be reached, which a failed WebSocket does not say. */
import type { Outage } from "../client/link";

export type Diagnosis =
  | "no-string"
  | Exclude<Outage, "unreachable">
  | "stopped"
  | "stopped-or-distant"
  | "stopped-or-untrusted"
  | "socket-blocked"
  | "mixed-content"
  | "permission-denied"
  | "permission-unasked"
  | "insecure-page"
  | "safari";

const HEALTH_TIMEOUT_MS = 4_000;
const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;
const PRIVATE_ADDRESS = /^(10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}$|^\[f[cde]/;
const PRIVATE_NAME = /^[\w-]+$|\.(local|lan|home\.arpa)$/;

const isLoopback = ({ hostname }: URL | Location) => LOOPBACK.test(hostname);
const isNearby = (place: URL | Location) =>
  isLoopback(place) || PRIVATE_ADDRESS.test(place.hostname) || PRIVATE_NAME.test(place.hostname);

export async function diagnose(address: string, outage: Outage): Promise<Diagnosis> {
  if (outage !== "unreachable") return outage;
  const service = new URL(address);
  const plain = service.protocol === "http:";
  if (plain && location.protocol === "https:" && !isLoopback(service)) return "mixed-content";
  const health = await askHealth(service);
  if (health === "answered") return "socket-blocked";
  const block = isNearby(service) && !isNearby(location) && (await localBlock(service));
  if (block) return block;
  // A closed port on this computer refuses at once, so a timeout means that the service hangs.
  if (health === "timed-out" && isLoopback(service)) return "unresponsive";
  if (!plain) return "stopped-or-untrusted";
  return isLoopback(service) ? "stopped" : "stopped-or-distant";
}

async function askHealth(service: URL): Promise<"answered" | "timed-out" | "failed"> {
  const signal = AbortSignal.timeout(HEALTH_TIMEOUT_MS);
  const health = await fetch(new URL("health", service), { signal, cache: "no-store" })
    .then((response) => response.json())
    .catch(() => null);
  if (health?.service === "bleedout") return "answered";
  return signal.aborted ? "timed-out" : "failed";
}

/** Browsers may stop a page from the internet from reaching the GM's computer or network. */
async function localBlock(service: URL): Promise<Diagnosis | null> {
  const name = (isLoopback(service) ? "loopback-network" : "local-network") as PermissionName;
  // A browser that has no such permission rejects the query.
  const permission = await navigator.permissions.query({ name }).catch(() => null);
  if (permission?.state === "prompt") return "permission-unasked";
  if (permission?.state === "denied")
    return isSecureContext ? "permission-denied" : "insecure-page";
  const safari = navigator.vendor.startsWith("Apple");
  return safari && isSecureContext && service.protocol === "http:" ? "safari" : null;
}
