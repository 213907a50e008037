import { type Journal, NodeGroupsError } from "@nodegroups/core";
import { hasCode, invalidConfig } from "@nodegroups/core/driver";
import {
  backOffMs,
  checkOptions,
  quote,
  RULE,
  sleep,
  waysToShrink,
} from "@nodegroups/core/internal";
import { Client } from "../api/client.js";
import type { Cluster } from "../api/cluster.js";

/** Every group shares the object, so a save can lose to one that is about another group. */
const MOST_ATTEMPTS = 12;
/** A ConfigMap holds 1 MiB. Old records are pruned well before that. */
const ROOMY_BYTES = 700 * 1024;
const NAMESPACE = /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/;
const NAME = /^[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?$/;

interface ConfigMap {
  readonly metadata: { readonly resourceVersion: string };
  readonly data?: Readonly<Record<string, string>>;
}

interface Save {
  readonly key: string;
  readonly text: string;
  readonly previous: string | undefined;
  readonly signal: AbortSignal | undefined;
  resolve(saved: boolean): void;
  reject(error: unknown): void;
}

/**
 * A journal in one ConfigMap, which is created if it is missing. It needs `get` and `patch` on that
 * object, and `create` unless it exists. It does no I/O until first used.
 */
export function configMapJournal(
  cluster: Cluster,
  options: { readonly namespace: string; readonly name: string },
): Journal {
  const rules = { namespace: RULE.text, name: RULE.text };
  checkOptions(options, "configMapJournal", rules, "invalid-config");
  const { namespace = "", name = "" } = options;
  if (!NAMESPACE.test(namespace) || !NAME.test(name)) {
    throw invalidConfig(
      `${quote(`${namespace}/${name}`)} is not a ConfigMap's namespace and name. Write them in ` +
        "lower case, like kube-system/nodegroups.",
    );
  }
  const client = new Client(cluster);
  const collection = `/api/v1/namespaces/${namespace}/configmaps`;
  const path = `${collection}/${name}`;
  let reading: Promise<ConfigMap | undefined> | undefined;
  let waiting: Save[] = [];
  let isSaving = false;

  /** Saves that come while a request is on its way share the next one. */
  async function saveInBatches(): Promise<void> {
    isSaving = true;
    while (waiting.length > 0) {
      // Of several saves of one record, the first goes now.
      const batch = [...new Map(waiting.toReversed().map((save) => [save.key, save])).values()];
      waiting = waiting.filter((save) => !batch.includes(save));
      const saving = saveAll(batch).catch(explain);
      await saving.catch(() => {});
      // A read that began before this save would take the records back in time.
      reading = undefined;
      for (const save of batch) saving.then((saved) => save.resolve(saved.has(save)), save.reject);
    }
    isSaving = false;
  }

  /** Returns those that were saved. The others' records had changed, or their callers had given up. */
  async function saveAll(batch: readonly Save[]): Promise<ReadonlySet<Save>> {
    for (let attempt = 1; attempt <= MOST_ATTEMPTS; attempt++) {
      const found = await client.find<ConfigMap>(path);
      const stored = found?.data ?? {};
      const saves = batch.filter((one) => stored[one.key] === one.previous && !one.signal?.aborted);
      if (saves.length === 0) return new Set();
      const data = withRoom(stored, Object.fromEntries(saves.map(({ key, text }) => [key, text])));
      try {
        const { resourceVersion } = found?.metadata ?? {};
        await (found
          ? client.request("PATCH", path, { body: { metadata: { resourceVersion }, data } })
          : client.request("POST", collection, { body: { metadata: { name }, data } }));
        return new Set(saves);
      } catch (error) {
        const deleted = found && hasCode(error, "not-found");
        if (!deleted && !hasCode(error, "conflict")) throw error;
        await sleep(backOffMs(attempt, { firstMs: 10, mostMs: 500 }), undefined);
      }
    }
    const message = `ConfigMap ${namespace}/${name} keeps changing. Only writers of the same groups need to share one.`;
    throw new NodeGroupsError("unavailable", message);
  }

  function explain(error: unknown): never {
    if (!hasCode(error, "permission-denied", "not-found") || error.status === 401) throw error;
    const fix =
      error.code === "not-found"
        ? `Create the namespace ${namespace}, or name another.`
        : `Grant get and patch on ConfigMap ${namespace}/${name}, and create unless it exists.`;
    throw new NodeGroupsError(error.code, `${error.message} ${fix}`, error);
  }

  // A first refresh loads every group's record at once. An old answer only fails the next save.
  async function read(): Promise<Readonly<Record<string, string>>> {
    reading ??= client.find<ConfigMap>(path).finally(() => {
      reading = undefined;
    });
    return (await reading.catch(explain))?.data ?? {};
  }

  return {
    load: async (record) => (await read())[`${record}.json`],
    list: async () =>
      Object.keys(await read()).flatMap((key) => /^(.+)\.json$/.exec(key)?.[1] ?? []),
    save: (record, text, previous, { signal } = {}) =>
      new Promise((resolve, reject) => {
        waiting.push({ key: `${record}.json`, text, previous, signal, resolve, reject });
        if (!isSaving) void saveInBatches();
      }),
  };
}

/** The patch that makes these changes, and prunes other records until the whole has room. */
function withRoom(
  stored: Readonly<Record<string, string>>,
  changes: Readonly<Record<string, string>>,
): Record<string, string | null> {
  const bytes = (key: string, text: string | undefined): number =>
    text === undefined ? 0 : key.length + Buffer.byteLength(text);
  const all = { ...stored, ...changes };
  const patch: Record<string, string | null> = { ...changes };
  let total = Object.entries(all).reduce((sum, [key, text]) => sum + bytes(key, text), 0);
  if (total <= ROOMY_BYTES) return patch;
  const others = Object.entries(stored).filter(([key]) => !(key in changes));
  for (const { name, text } of waysToShrink(Object.fromEntries(others), Date.now())) {
    patch[name] = text ?? null;
    total += bytes(name, text) - bytes(name, all[name]);
    if (total <= ROOMY_BYTES / 2) break;
  }
  return patch;
}
