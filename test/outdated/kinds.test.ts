import { createProvider } from "@nodegroups/core";
import type { Model } from "@nodegroups/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import { kinds } from "../support/kinds.js";

const DAY_MS = 86_400_000;

describe.each(kinds.filter(({ name, http }) => http || name === "memory with ETags"))(
  "$name",
  (kind) => {
    const onOci = kind.name.endsWith("-pool");
    const size = onOci ? "VM.Standard.A1.Flex" : "Standard_D4s_v5";

    async function start() {
      const stage = await kind.start();
      onTestFinished(() => stage.close());
      const cloud = stage.addGroup({ name: "web", size: 2 });
      /** A new provider, whose VM template has the group's present model. */
      async function connect() {
        const clouds = [stage.driver(cloud)];
        const provider = createProvider({ clouds, nodes: [`0:9:${cloud.id}`], settleTimeMs: 50 });
        onTestFinished(() => provider.close());
        await provider.refresh();
        return provider.nodeGroups()[0]!;
      }
      return { stage, cloud, connect };
    }

    async function reasonsAfter(changes: Model) {
      const { cloud, connect } = await start();
      const old = cloud.vms().map(({ providerID }) => providerID);
      cloud.changeModel(changes);
      const group = await connect();
      await group.increaseSize(1);
      expect(await group.settled()).toMatchObject({ running: 3 });
      const outdated = await group.outdated();
      expect(outdated.map(({ id }) => id)).toEqual(old);
      return { group, reasons: outdated[0]!.reasons };
    }

    it("lists the VMs of an earlier size, and not a new one", async () => {
      const { group, reasons } = await reasonsAfter({ size });
      expect(reasons[0]).toMatchObject({ what: "size", wants: size });
      const { instances, unknown } = await group.inspect();
      expect(instances.filter(({ instanceType }) => instanceType === size)).toHaveLength(1);
      expect(unknown).toEqual([]);
    });

    it("lists the VMs of an earlier image", async () => {
      const { reasons } = await reasonsAfter({ image: "2.0.0" });
      const what = kind.name === "instance-pool" ? "configuration" : "image";
      expect(reasons.map((reason) => reason.what)).toEqual([what]);
    });

    it("goes by age only when asked, and passes over a VM that is going", async () => {
      const { cloud, connect } = await start();
      cloud.resize(3);
      const [first, second] = cloud.vms();
      first!.set({ createdAt: Date.now() - 40 * DAY_MS });
      second!.set({ createdAt: Date.now() - 40 * DAY_MS, state: "deleting" });
      const group = await connect();
      expect(await group.outdated()).toEqual([]);
      expect(await group.outdated({ maxAgeMs: 30 * DAY_MS })).toEqual([
        { id: first!.providerID, reasons: [{ what: "age", has: "40d", wants: "at most 30d" }] },
      ]);
    });

    it.runIf(kind.sized)("sees a change with no refresh, and throws in an outage", async () => {
      const { stage, cloud, connect } = await start();
      const group = await connect();
      cloud.changeModel({ size });
      expect(await group.outdated()).toHaveLength(2);
      stage.inject({ status: 401 });
      await expect(group.outdated()).rejects.toThrow();
    });

    it("says whether the cloud's own upgrade is running", async () => {
      const { cloud, connect } = await start();
      const group = await connect();
      expect(await group.cloudUpgrade()).toBeUndefined();
      cloud.behave({ upgrading: true });
      const hasUpgrades = kind.sized && kind.name !== "instance-pool";
      expect(await group.cloudUpgrade()).toEqual(
        hasUpgrades ? expect.stringContaining("web") : undefined,
      );
      cloud.behave({ upgrading: false });
      expect(await group.cloudUpgrade()).toBeUndefined();
    });

    it.runIf(kind.http)("sums the cost by each VM's own size", async () => {
      const { cloud, connect } = await start();
      const before = (await (await connect()).price())!.hourly;
      cloud.changeModel({ size });
      cloud.resize(3);
      const group = await connect();
      const after = (await group.price())!.hourly;
      expect(after).not.toBe(before);
      expect(await group.cost()).toBeCloseTo(2 * before + after);
    });
  },
);
