import { setTimeout as sleep } from "node:timers/promises";
import { azure } from "@nodegroups/azure";
import { createProvider, fileJournal } from "@nodegroups/core";
import { httpCi } from "./ci.js";
import { scale } from "./policy.js";

const [url, journal, ...autoDiscovery] = process.argv.slice(2);
if (!url || !journal || autoDiscovery.length === 0) {
  console.error("Give the CI server's URL, a folder for the journal, and a discovery spec.");
  process.exit(2);
}

// For OCI, put `oci()` from @nodegroups/oci in `clouds`. Nothing else changes.
const provider = createProvider({
  clouds: [azure()],
  autoDiscovery,
  journal: fileJournal(journal),
  logger: { debug() {}, info() {}, warn: complain, error: complain },
});
const ci = httpCi(url);

function complain(_fields: unknown, message: string): void {
  console.error(message);
}

const stopping = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => stopping.abort());
const { signal } = stopping;

while (!signal.aborted) {
  try {
    const { attempts = [] } = (await scale(provider, ci, signal)) ?? {};
    for (const { group, asked, got } of attempts) console.log(`${group}: got ${got} of ${asked}`);
  } catch (error) {
    if (!signal.aborted) console.error((error as Error).message);
  }
  await sleep(15_000, undefined, { signal }).catch(() => {});
}
await provider.close();
