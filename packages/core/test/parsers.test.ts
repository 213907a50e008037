import { createProvider, NodeGroupsError, parseQuantity } from "@nodegroups/core";
import { buildTemplate, parseDuration, parseKubeletArgs } from "@nodegroups/core/driver";
import { printable } from "@nodegroups/core/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { formatBytes } from "../src/parse/numbers.js";
import { fakeCloud, pool, start } from "./fake-cloud.js";

const check = (property) => fc.assert(property, { seed: 1, numRuns: 500 });
const text = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.constantFrom(..."0123456789.:+-eEmhsKMGi \"'%/") }),
);

test.each([
  ["500m", 0.5],
  ["1.5Gi", 1.5 * 2 ** 30],
  ["129e6", 129e6],
  ["1E", 1e18],
  ["1E3", 1000],
  ["2k", 2000],
  ["250000n", 0.00025],
  [".5", 0.5],
  [4, 4],
])("the quantity %s is %d", (quantity, value) => expect(parseQuantity(quantity)).toBe(value));

test.each(["", "1K", "1gi", "Gi", "1 Gi", "0x10", "1e999"])("%j is no quantity", (quantity) =>
  expect(() => parseQuantity(quantity)).toThrow(/not a quantity/),
);

test("bytes survive being written and read", () => {
  check(fc.property(fc.maxSafeNat(), (bytes) => parseQuantity(formatBytes(bytes)) === bytes));
});

test("durations are Go's", () => {
  expect(["0", "1h30m", "1.5s", "100ms"].map(parseDuration)).toEqual([0, 5_400_000, 1500, 100]);
  for (const bad of ["", "10", "-1s", "1d", "1h 2m"]) expect(() => parseDuration(bad)).toThrow();
});

test.each([
  ["quantity", parseQuantity],
  ["duration", parseDuration],
  ["kubelet flag", parseKubeletArgs],
  ["spec", (spec) => createProvider({ clouds: [fakeCloud().driver], nodes: [spec] })],
])("the %s parser gives a value or our own error", (_name, parse) => {
  check(
    fc.property(text, (input) => {
      try {
        expect(parse(input)).not.toBeNaN();
      } catch (error) {
        expect(error).toBeInstanceOf(NodeGroupsError);
        expect(error.message).not.toMatch(/\p{Cc}/u);
      }
    }),
  );
});

test("any min:max:name keeps its bounds", async () => {
  const spec = fc.asyncProperty(fc.nat(999), fc.nat(999), async (min, more) => {
    const nodes = [`${min}:${min + more}:a:b`];
    const provider = createProvider({ clouds: [fakeCloud(pool("a:b", 0)).driver], nodes });
    expect((await provider.refresh()).groups).toMatchObject([
      { minSize: min, maxSize: min + more },
    ]);
  });
  await fc.assert(spec, { seed: 1 });
});

test("any placeholder id resolves or is explained", async () => {
  const { provider } = await start(pool("a", 0));
  check(fc.property(text, (rest) => !!provider.resolve(`nodegroups://placeholder/${rest}`).reason));
});

test("text cannot steer a terminal", () => {
  expect(printable("a\x1b[2J\r\nb\u202e\x9b")).toBe("a\\u001b[2J b\\u202e\\u009b");
});

test("kubelet flags give labels, taints, pods and reservations", () => {
  const kubelet = parseKubeletArgs(
    `--node-labels "a=1,b=" --register-with-taints=x=y:NoSchedule,bad --max-pods 31
     --register-with-taints='z:NoExecute' --kube-reserved=cpu=200m,memory=1Gi
     --system-reserved cpu=50m --eviction-hard='memory.available<512Mi,nodefs.available<10%'`,
  );
  const sizes = { cpu: 4, memoryBytes: 2 ** 34, ephemeralStorageBytes: 100 * 2 ** 30 };
  expect(buildTemplate({ name: "p", ...sizes, kubelet })).toMatchObject({
    labels: { a: "1", b: "" },
    taints: [
      { key: "x", value: "y", effect: "NoSchedule" },
      { key: "z", effect: "NoExecute" },
    ],
    capacity: { cpu: "4", memory: "16Gi", pods: "31" },
    allocatable: { cpu: "3750m", memory: "14848Mi", "ephemeral-storage": "90Gi" },
  });
});
