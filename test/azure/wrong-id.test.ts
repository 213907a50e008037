// A Node whose providerID names a VM that exists, and is not its own.
import { describe, expect, test } from "vitest";
import { connect, KINDS, simulate, TAGS } from "./setup.js";

describe.each(KINDS)("on a %s", (kind) => {
  async function twoVms() {
    const sim = await simulate({ groups: [{ name: "web", size: 2, kind, tags: TAGS }] });
    const [own, other] = sim.group("web").vms();
    const nodeOn = ({ providerID }) => ({ metadata: { name: own.nodeName }, spec: { providerID } });
    return {
      sim,
      own,
      other,
      right: nodeOn(own),
      wrong: nodeOn(other),
      ...connect(sim, { allowWrites: ["web"] }),
    };
  }
  const conflict = (vm) => ({ code: "conflict", message: expect.stringContaining(vm.providerID) });

  test.each([false, true])("the other VM is not powered off (refreshed: %s)", async (refreshed) => {
    const { sim, provider, own, right, wrong } = await twoVms();
    if (refreshed) await provider.refresh();
    await expect(provider.powerOff(wrong)).rejects.toMatchObject(conflict(own));
    own.set({ power: "stopped" });
    await expect(provider.powerOff(wrong)).rejects.toMatchObject(conflict(own));
    expect(sim.writes()).toEqual([]);
    own.set({ power: "running" });
    await provider.powerOff(right);
    expect(await provider.instanceStatus(right)).toBe("stopped");
  });

  test("the other VM's being stopped is no evidence while the Node's own runs", async () => {
    const { provider, own, other, wrong } = await twoVms();
    other.set({ power: "stopped" });
    await expect(provider.instanceStatus(wrong)).rejects.toMatchObject(conflict(own));
    expect(await provider.instanceStatus(other.providerID)).toBe("stopped");
    own.set({ power: "stopped" });
    expect(await provider.instanceStatus(wrong)).toBe("stopped");
  });

  test("an identity that may list nothing can still power off and fence", async () => {
    const { sim, provider, right } = await twoVms();
    sim.inject({ path: /(ScaleSets|virtualMachines)$/, status: 403 });
    await provider.powerOff(right);
    expect(await provider.instanceStatus(right)).toBe("stopped");
  });
});
