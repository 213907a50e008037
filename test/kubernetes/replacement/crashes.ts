import { json } from "node:stream/consumers";
import { replaceNodes } from "@nodegroups/kubernetes";
import { expect, test } from "vitest";
import { KINDS } from "../../grpc/support/clouds.js";
import { until } from "../../support/control-plane.js";
import { proxied } from "../drain/site.js";
import { ownApi } from "./workload.js";
import { MARK, PROTECTION, type World } from "./world.js";

/** `KILL_EVERY_KIND=1` also kills on the six kinds, without a journal, and in a surge. */
const IS_LONG = !!process.env.KILL_EVERY_KIND;
const MORE = [...KINDS.map((kind) => ({ kind, settleTimeMs: 5000 })), { hasJournal: false }];
const SETUPS = [{ settleTimeMs: 2000 }, ...(IS_LONG ? MORE : [])];

export function crashes({ plane, estate }: World) {
  /**
   * Runs a replacement that is cut off from the cluster, the cloud and the journal as soon as one of
   * its writes has landed and `isDue`. False if it ended before that.
   */
  async function killWhen(isDue: (written: number) => boolean, at, context, options, hasJournal) {
    const death = new AbortController();
    const { signal } = death;
    const api = ownApi(plane);
    context.onTestFinished(() => api.close());
    let written = 0;
    const step =
      (write) =>
      async (...args) => {
        signal.throwIfAborted();
        const reply = await write(...args);
        if (isDue(++written)) death.abort();
        signal.throwIfAborted();
        return reply;
      };
    const { cluster } = await proxied(
      { ...plane, api },
      context,
      async ({ method, url, forward, reply }) => {
        if (signal.aborted) return reply(403, { kind: "Status" });
        if (method === "GET" || url.endsWith("/events")) return false;
        const answer = await step(forward)().catch(() => undefined);
        return answer
          ? reply(answer.statusCode, await json(answer))
          : reply(403, { kind: "Status" });
      },
    );
    const driver = { ...at.driver() };
    for (const name of ["setSize", "create", "remove"]) driver[name] &&= step(driver[name]);
    const journal = hasJournal ? { ...at.journal, save: step(at.journal.save) } : undefined;
    const provider = at.connect({ clouds: [driver], journal });
    await replaceNodes(cluster, provider, at.old, { ...options, signal }).catch((error) => {
      if (!signal.aborted) throw error;
    });
    await provider.close();
    return signal.aborted;
  }

  /** Kills a run after its first write, another after its second, and so on until one finishes. */
  async function atEveryStep(
    context,
    { joins = true, hasJournal = true, surge = 1, ...how },
    check,
  ) {
    const options = joins ? { surge } : { joinTimeMs: 300 };
    let [next, last] = [1, Infinity];
    async function worker() {
      while (next < last) {
        const steps = next++;
        const at = await estate(context, { min: how.size, max: how.size + surge, ...how });
        // A Node outlasts its VM until the cloud controller deletes it.
        at.joining.nodesLinger = steps % 2 === 0;
        if (!joins) at.joining.as = undefined;
        await plane.kubelet.addPod(at.name, { node: at.old[0] });
        if (await killWhen((written) => written === steps, at, context, options, hasJournal)) {
          const isOver = at.left().every((name) => !at.old.includes(name));
          const provider = at.connect(hasJournal ? {} : { journal: undefined });
          // After the very last step, nothing tells a Node that has gone from a misspelt name.
          if (!isOver || at.joining.nodesLinger || (await at.leftovers()).length > 0) {
            const { nodes } = await replaceNodes(plane.cluster, provider, at.old, options);
            check(at, nodes, `after step ${steps}: ${JSON.stringify(nodes)}`);
          }
          const end = [at.group.size, at.left().length, await at.leftovers()];
          expect(end, `after step ${steps}`).toEqual([how.size, how.size, []]);
        } else last = Math.min(last, steps);
        await at.close();
      }
    }
    await Promise.all(Array.from({ length: 6 }, worker));
    return last - 1;
  }

  test.for(IS_LONG ? [...SETUPS, { size: 3, surge: 2 }] : SETUPS)(
    "the next run finishes one that was killed at any step: %o",
    { timeout: 600_000 },
    async (how, context) => {
      const steps = await atEveryStep(context, { size: 1, ...how }, (at, nodes, when) => {
        expect(nodes, when).toMatchObject(at.old.map(() => ({ outcome: "replaced" })));
        const added = at.group.writes.reduce(
          (sum, { from, to }) => sum + Math.max(0, to - from),
          0,
        );
        expect(added, when).toBe(at.old.length);
        expect(
          at.left().filter((name) => at.old.includes(name)),
          when,
        ).toEqual([]);
      });
      expect(steps).toBeGreaterThan(8);
    },
  );

  test.for(SETUPS)(
    "the next run removes a failed canary, whatever step the kill came at: %o",
    { timeout: 600_000 },
    async (how, context) => {
      const failing = { size: 1, joins: false, ...how };
      const steps = await atEveryStep(context, failing, (at, nodes, when) => {
        expect([nodes[0].outcome, at.left()], when).toEqual(["kept", at.old]);
      });
      expect(steps).toBeGreaterThan(5);
    },
  );

  test("the next run carries on between two nodes, though the first's Node has gone", async (context) => {
    const at = await estate(context);
    await killWhen(() => at.group.writes.length === 3, at, context, {}, true);
    await until("the first Node to go", async () => !(await at.node(at.old[0])));
    const added = at.left().slice(1);
    expect(await at.replace()).toEqual([
      { name: at.old[0], outcome: "replaced" },
      { name: at.old[1], outcome: "replaced", by: added[1] },
    ]);
    expect([at.left(), await at.leftovers()]).toEqual([added, []]);
  });

  /** The marks as the first release with replacement wrote them. Never change these. */
  async function leaveFrozenMarks(at) {
    const [first] = at.group.vms();
    at.group.resize(3);
    const added = at.group.vms()[2];
    await until("the new Node", () => at.node(added.nodeName));
    const owner = `"run":"dead","request":"0123456789","group":"${at.name}","expires":"2026-01-01T00:05:00.000Z"`;
    const taints = [{ key: MARK, effect: "PreferNoSchedule" }];
    const mark = (name, fields, spec, more = {}) =>
      plane.api.patch(`/api/v1/nodes/${name}`, {
        metadata: { annotations: { [MARK]: `{"v":1,${fields},${owner}}`, ...more } },
        spec,
      });
    await mark(
      at.old[0],
      `"state":"adding","providerID":"${first.providerID}","askedAt":"2026-01-01T00:00:00.000Z","before":["Zm9vYmFyYm"],"pending":0,"by":{"id":"${added.providerID}"}`,
      { taints },
    );
    await mark(at.old[1], `"state":"queued"`, { taints });
    const fields = `"state":"new","replaces":"${at.old[0]}","protects":true`;
    await mark(added.nodeName, fields, {}, { [PROTECTION]: "true" });
    return added.nodeName;
  }

  test("resumes from marks of version 1", async (context) => {
    const at = await estate(context);
    const by = await leaveFrozenMarks(at);
    expect(await at.replace([at.old[0]])).toEqual([{ name: at.old[0], outcome: "replaced", by }]);
    expect([at.left(), await at.leftovers()]).toEqual([[at.old[1], by], []]);
  });

  test("undoes a dead run's work that it was not asked to finish", async (context) => {
    const at = await estate(context);
    await leaveFrozenMarks(at);
    expect(await at.replace([])).toEqual([]);
    expect([at.left(), await at.leftovers()]).toEqual([at.old, []]);
  });

  test("never deletes a VM that another writer may have added meanwhile", async (context) => {
    const at = await estate(context, { size: 1 });
    at.joining.as = undefined;
    // The second write is the mark that comes before the increase.
    await killWhen((written) => written === 2, at, context, {}, true);
    at.group.resize(3);
    const [{ message }] = await at.replace(at.old, { joinTimeMs: 200 });
    expect(message).toContain("another writer may have added it");
    expect([at.left().length, await at.leftovers()]).toEqual([3, []]);
  });

  test("gives way to a later run of the same request", async (context) => {
    const { old, replace, slowPod, left, node, leftovers } = await estate(context, { size: 1 });
    const slow = await slowPod(old[0]);
    const first = replace();
    await slow.evicted();
    const owner = async () =>
      JSON.parse((await node(old[0])).metadata.annotations["nodegroups/removal"]).run;
    const [earlier, second] = [await owner(), replace()];
    await until("the second run's drain", async () => (await owner()) !== earlier);
    await slow.finish();
    expect(await second).toMatchObject([{ outcome: "replaced" }]);
    expect((await first)[0]!.outcome).not.toBe("kept");
    expect([left().length, await leftovers()]).toEqual([1, []]);
  });
}
