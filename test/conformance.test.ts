import {
  type Behaviour,
  type ConformanceFault,
  type ConformanceSubject,
  conformanceSuite,
  type Fault,
} from "@nodegroups/testing";
import { describe, expect, test } from "vitest";
import * as example from "../examples/third-party-driver/conformance.js";
import { type Kind, kinds } from "./support/kinds.js";

const FAULTS: Partial<Record<ConformanceFault, Fault>> = {
  "denied-reads": { method: "GET", status: 403 },
  "denied-writes": { method: "write", status: 403 },
  "throttled-writes": { method: "write", status: 429 },
  "lost-reply": { method: "write", effect: "reset", applied: true, times: 1 },
};

async function setUp(kind: Kind, size: number, harsh: boolean): Promise<ConformanceSubject> {
  const stage = await kind.start();
  const behaviour: Behaviour = harsh
    ? { sizeDrops: "completed", vmsAppear: "completed", repeatedDelete: "decrements" }
    : { deletesBumpEtag: true };
  const group = stage.addGroup({
    name: "workers",
    size,
    behaviour: { ...behaviour, operationMs: Infinity },
  });
  const behaviours: Partial<Record<ConformanceFault, [on: Behaviour, off: Behaviour]>> = {
    "no-capacity": [{ launchFailure: { leavesFailed: !harsh } }, { launchFailure: undefined }],
    "no-quota": [{ quota: 0 }, { quota: Infinity }],
    "failing-deletes": [{ deletes: "fail" }, { deletes: "succeed" }],
    "failing-starts": [{ starts: "fail" }, { starts: "succeed" }],
    "failing-deallocates": [{ deallocates: "fail" }, { deallocates: "succeed" }],
    "frozen-reads": [{ lagMs: Infinity }, { lagMs: 0 }],
  };
  return {
    driver: stage.driver(group),
    name: group.id,
    vms: () => group.vms().map(({ providerID }) => providerID),
    size: () => group.size,
    deallocated: () =>
      group.vms().flatMap((vm) => (vm.power === "deallocated" ? vm.providerID : [])),
    finish: () => group.finish(),
    grow: (count) => group.resize(group.size + count),
    inject(fault) {
      const [on, off] = behaviours[fault] ?? [];
      if (!on || !off) return stage.inject(FAULTS[fault]!);
      group.behave(on);
      return () => group.behave(off);
    },
    close: stage.close,
  };
}

// The clouds do not say when a size drops or a VM is listed, so each kind runs both ways.
describe.concurrent.for(kinds)("$name", (kind) => {
  describe.for([
    { harsh: false, title: "when changes show at once" },
    { harsh: true, title: "when changes show as they end" },
  ])("$title", ({ harsh }) => {
    const parks = !kind.name.endsWith("-pool");
    const cases = conformanceSuite({ setUp: (size) => setUp(kind, size, harsh), parks });
    for (const { name, run } of cases) test(name, run);
  });
});

describe.concurrent("the third-party driver", () => {
  for (const { name, run } of example.cases) test(name, run);
});

test("the suite fails a driver that lowers the size in place of deleting", async () => {
  const cases = conformanceSuite({
    setUp(size) {
      const subject = example.setUp(size);
      const { driver } = subject;
      const remove: typeof driver.remove = (group, { token }, call) =>
        driver.setSize(group, { size: group.size - 1, etag: group.etag, token }, call);
      return { ...subject, driver: { ...driver, remove } };
    },
  });
  const deleting = cases.find(({ name }) => name === "deletes the named node and no other");
  await expect(deleting?.run()).rejects.toThrow("VMs were lost");
});
