import { createProvider, NodeGroupsError } from "@nodegroups/core";
import { buildTemplate } from "@nodegroups/core/driver";
import { memoryJournal } from "@nodegroups/testing";
import { onTestFinished, vi } from "vitest";

export const SETTLE_MS = 120_000;
export const NO_STOCK = { code: "NoStock", message: "none left", outOfResources: true };

export const vm = (name, more = {}) => ({
  key: name,
  id: `fake://${name}`,
  uid: `${name}#1`,
  state: "running",
  ...more,
});

export function pool(name, size, more = {}) {
  return {
    key: name,
    id: name,
    name,
    aliases: [],
    kind: "pool",
    growth: "size",
    size,
    discovered: { min: 0, max: 10, matchedBy: "fake:all", boundsFrom: "spec" },
    members: Array.from({ length: size }, (_, at) => vm(`${name}/${at}`)),
    launching: false,
    ...more,
  };
}

/**
 * A cloud that does nothing by itself. It records writes and shows whatever a test puts in `pools`,
 * so a test spells out each read, lagging or not.
 */
export function fakeCloud(...initial) {
  const cloud: any = {
    pools: initial,
    calls: [],
    writes: [],
    /** By operation: functions that each answer one call, and may throw. */
    script: {},
    status: "running",
  };
  const run = (call, kind, operation, answer) =>
    call[kind](operation, async (signal) => {
      cloud.calls.push(operation);
      const result = kind === "write" ? answer() : undefined;
      await cloud.script[operation]?.shift()?.(signal);
      return result ?? structuredClone(answer());
    });
  const write = (call, operation, fields, reply = {}) =>
    run(call, "write", operation, () => {
      const entry = { operation, ...fields, outcome: { status: "running" } };
      cloud.writes.push(entry);
      return { ...reply, poll: (later) => run(later, "read", "poll", () => entry.outcome) };
    });
  const definition = ({ members, launching, failure, ...group }) => group;
  cloud.driver = {
    cloud: "fake",
    claims: (spec) => spec.type === "nodes" || spec.text.startsWith("fake:"),
    identify: ({ spec }) => {
      const key = /^fake:\/\/(.+)$/i.exec(spec?.providerID ?? "")?.[1].toLowerCase();
      return key ? { key, id: `fake://${key}`, groupKey: key.split("/")[0] } : undefined;
    },
    list: async (_specs, call) =>
      cloud.scopes?.() ?? [
        {
          scope: "all",
          groups: await run(call, "read", "list", () => cloud.pools.map(definition)),
        },
      ],
    read: (group, _options, call) =>
      run(call, "read", `read ${group.key}`, () => {
        const now = cloud.pools.find(({ key }) => key === group.key);
        if (!now) throw new NodeGroupsError("not-found", "no such pool");
        return { ...now, group: definition(now) };
      }),
    template: (group, call) =>
      run(call, "read", "template", () =>
        buildTemplate({ name: group.name, arch: "amd64", cpu: 4, memoryBytes: 2 ** 34 }),
      ),
    status: (_vm, call) => run(call, "read", "status", () => cloud.status),
    setSize: (_group, to, call) => write(call, "setSize", to, { etag: cloud.nextEtag }),
    create: (group, { token }, call) =>
      write(call, "create", { token }, { member: vm(`${group.key}/${token}`, { uid: undefined }) }),
    remove: (_group, { members, token }, call) =>
      write(call, "remove", { keys: members.map(({ key }) => key), token }),
    powerOff: ({ key }, call) => write(call, "powerOff", { key }),
  };
  cloud.sizes = () => cloud.writes.flatMap(({ size }) => size ?? []);
  cloud.fail = (operation, code, details = {}, times = 1) => {
    cloud.script[operation] = Array.from({ length: times }, () => () => {
      throw new NodeGroupsError(code, `scripted ${code}`, details);
    });
  };
  /** Holds the next call until the returned function is called. */
  cloud.hold = (operation) => {
    let release;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    cloud.script[operation] = [() => held];
    return release;
  };
  return cloud;
}

/** A refreshed provider over these pools, on a clock that `pass` and `outcome` move ahead. */
export async function start(pools, options = {}) {
  vi.useFakeTimers({
    toFake: ["Date", "performance", "setTimeout", "clearTimeout"],
    shouldAdvanceTime: true,
  });
  const cloud = fakeCloud(...[pools].flat());
  const provider = createProvider({
    clouds: [cloud.driver],
    autoDiscovery: ["fake:all"],
    journal: memoryJournal(),
    ...options,
  });
  onTestFinished(() => {
    void provider.close();
    vi.useRealTimers();
  });
  const report = await provider.refresh();
  cloud.calls.length = 0;
  return { cloud, provider, report, group: provider.nodeGroups()[0], live: cloud.pools[0] };
}

export const pass = (ms) => vi.advanceTimersByTime(ms);
export const failed = (group) => group.instances().filter(({ error }) => error);
export const states = (group) => group.instances().map(({ state }) => state);
export const ids = (instances) => instances.map(({ id }) => id);

/** What has become of a write once this much time has passed: `waiting`, `accepted` or a code. */
export async function outcome(write, ms = SETTLE_MS / 2) {
  let result = "waiting";
  write.then(
    () => (result = "accepted"),
    (error) => (result = error.code),
  );
  await vi.advanceTimersByTimeAsync(ms);
  return result;
}
