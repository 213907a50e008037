import { abortable } from "../calls/abort.js";
import { withTimeLimit } from "../calls/time.js";
import type { Journal } from "../contract/options.js";
import type { NodeRef } from "../contract/provider.js";
import type { Cloud } from "../discovery/cloud.js";
import { identify } from "../discovery/lookup.js";
import { SKEW_MS } from "../gate/adopt.js";
import { asNode } from "../groups/node-refs.js";
import { decodeRecord } from "../journal/record.js";
import { recordName } from "../journal/store.js";

/** Asks the journal about one VM, whether or not its group has been read. */
export async function isParked(
  clouds: readonly Cloud[],
  ref: NodeRef,
  caller: AbortSignal | undefined,
): Promise<boolean> {
  const node = asNode(ref);
  const found = identify(clouds, node);
  if (!("vm" in found)) return false;
  const { cloud, vm } = found;
  const { journal, requestTimeoutMs } = cloud.client.settings;
  if (!journal) return false;
  const texts = await withTimeLimit(caller, requestTimeoutMs, (signal) =>
    abortable(loadAll(journal, cloud, signal), signal),
  );
  // A Node that registered after the VM was parked shows that somebody has started it again.
  const joinedAt = new Date(node.metadata?.creationTimestamp ?? 0).getTime();
  return texts
    .flatMap((text) => decodeRecord(text ?? "")?.marks ?? [])
    .some(
      ({ key, phase, parkedAt }) =>
        key === vm.key && phase !== "starting" && joinedAt < parkedAt + SKEW_MS,
    );
}

async function loadAll(
  journal: Journal,
  cloud: Cloud,
  signal: AbortSignal,
): Promise<(string | undefined)[]> {
  const names =
    (await journal.list?.({ signal })) ??
    cloud.groups().map(({ state }) => recordName(`${state.cloud}/${state.definition.key}`));
  return Promise.all(names.map((name) => journal.load(name, { signal })));
}
