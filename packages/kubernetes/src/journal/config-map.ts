import { type CallOptions, type Journal, NodeGroupsError } from "@nodegroups/core";
import { hasCode, invalidConfig } from "@nodegroups/core/driver";
import { backOffMs, checkOptions, quote, RULE, sleep } from "@nodegroups/core/internal";
import { Client } from "../api/client.js";
import type { Cluster } from "../api/cluster.js";

/** Every group shares the object, so a save can lose to one that is about another group. */
const MOST_ATTEMPTS = 12;
const NAMESPACE = /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/;
const NAME = /^[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?$/;

interface ConfigMap {
  readonly metadata: { readonly resourceVersion: string };
  readonly data?: Readonly<Record<string, string>>;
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
  let saves: Promise<unknown> = Promise.resolve();

  async function save(
    key: string,
    text: string,
    previous: string | undefined,
    { signal }: CallOptions,
  ): Promise<boolean> {
    const data = { [key]: text };
    for (let attempt = 1; attempt <= MOST_ATTEMPTS; attempt++) {
      const found = await client.find<ConfigMap>(path, { signal });
      if (found?.data?.[key] !== previous) return false;
      try {
        const { resourceVersion } = found?.metadata ?? {};
        await (found
          ? client.request("PATCH", path, { body: { metadata: { resourceVersion }, data }, signal })
          : client.request("POST", collection, { body: { metadata: { name }, data }, signal }));
        return true;
      } catch (error) {
        const deleted = found && hasCode(error, "not-found");
        if (!deleted && !hasCode(error, "conflict")) throw error;
        await sleep(backOffMs(attempt, { firstMs: 10, mostMs: 500 }), signal);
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

  return {
    // A first refresh loads every group's record at once. An old answer only fails the next save.
    async load(record) {
      reading ??= client.find<ConfigMap>(path).finally(() => {
        reading = undefined;
      });
      return (await reading.catch(explain))?.data?.[`${record}.json`];
    },
    save(record, text, previous, call = {}) {
      const saved = saves.then(() => save(`${record}.json`, text, previous, call));
      saves = saved
        .catch(() => {})
        .finally(() => {
          // A read that began before this save would take the record back in time.
          reading = undefined;
        });
      return saves.then(() => saved).catch(explain);
    },
  };
}
