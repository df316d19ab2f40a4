/** tests/browser/ui/test_hosted.py checks that a real browser answers as this one is made to. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { type Diagnosis, diagnose } from "../../../foundry-module/src/setup/diagnosis";
import { PairingError } from "../../../foundry-module/src/setup/pair";

const LOCAL = "http://127.0.0.1:30330/";
const HOSTED = "https://table.test/";

interface Browser {
  permission?: PermissionState;
  vendor?: string;
  /** What answers at the service's address, if anything does. */
  health?: object;
}

function diagnoseFrom(site: string, address: string, browser: Browser = {}) {
  const { permission, vendor = "", health } = browser;
  const query = async () => (permission ? { state: permission } : Promise.reject(new TypeError()));
  const globals = {
    location: new URL(site),
    isSecureContext: site.startsWith("https"),
    navigator: { vendor, permissions: { query } },
    fetch: async () => (health ? Response.json(health) : Promise.reject(new TypeError())),
  };
  for (const [name, value] of Object.entries(globals))
    Object.defineProperty(globalThis, name, { value, configurable: true });
  return diagnose(address, "unreachable");
}

const CASES: [cause: string, site: string, address: string, browser?: Browser][] = [
  ["stopped", "http://localhost:30000/", LOCAL, { permission: "prompt" }],
  ["stopped", "http://192.168.1.5:30000/", LOCAL, { permission: "denied" }],
  ["stopped", HOSTED, LOCAL, { permission: "granted" }],
  ["stopped", HOSTED, LOCAL, { health: { service: "another" } }],
  ["stopped-or-distant", "http://table.test/", "http://bleedout.test/"],
  ["stopped-or-untrusted", HOSTED, "https://bleedout.test/"],
  ["socket-blocked", HOSTED, LOCAL, { health: { service: "bleedout" } }],
  ["mixed-content", HOSTED, "http://bleedout.test/", { permission: "granted" }],
  ["permission-unasked", HOSTED, LOCAL, { permission: "prompt" }],
  ["permission-denied", HOSTED, LOCAL, { permission: "denied" }],
  ["insecure-page", "http://table.test/", LOCAL, { permission: "denied" }],
  ["safari", HOSTED, LOCAL, { vendor: "Apple Computer, Inc." }],
];

for (const [cause, site, address, browser] of CASES) {
  test(`${site} to ${address} with ${JSON.stringify(browser ?? {})} is ${cause}`, async () => {
    assert.equal(await diagnoseFrom(site, address, browser), cause);
  });
}

test("the texts of these causes name the address and the cure", () => {
  const address = "http://bleedout.test/";
  const said = (cause: Diagnosis) => new PairingError(cause, address).message;
  assert.match(said("mixed-content"), /blocks http:..bleedout.test., because Foundry is on https/);
  assert.match(said("mixed-content"), /--cert and --key/);
  assert.match(said("stopped-or-distant"), /^Nothing answers at http:..bleedout.test/);
});
