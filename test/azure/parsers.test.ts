import { azure } from "@nodegroups/azure";
import { NodeGroupsError } from "@nodegroups/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";

const driver = azure({ env: {} });
const identify = (providerID: string): any => driver.identify({ spec: { providerID } });
const claims = (text: string) => driver.claims({ type: "discovery", text });
const RUNS = { seed: 1, numRuns: 1000 };

const P = "/subscriptions/s/resourceGroups/prod/providers/Microsoft.Compute";
const UNIFORM = `azure://${P}/virtualMachineScaleSets/Prod-a/virtualMachines/11`;

describe("providerIDs", () => {
  test.each([
    UNIFORM,
    UNIFORM.replace("/prod/", "/PROD/"),
    UNIFORM.replace("///", "////"),
    UNIFORM.replace("/11", "/Prod-a_11"),
    ` ${UNIFORM}\n`,
  ])("%j has the usual spelling", (id) => {
    expect(identify(id)).toEqual({ ...identify(UNIFORM), id: UNIFORM });
  });

  test.each(["master-1", "flex_0a1b2c3d", "aks-pool-12345678-vms0", "Vm.1"])(
    "the plain VM %s names no group",
    (name) => {
      const id = `azure://${P}/virtualMachines/${name}`;
      expect(identify(id)).toEqual({ key: expect.any(String), id, groupKey: undefined });
    },
  );

  test.each([
    "azure://",
    `azure://${P}/virtualMachines/`,
    `azure://${P}/virtualMachines/..`,
    `azure://${P}/virtualMachines/a/extensions/b`,
    `azure://${P}/virtualMachineScaleSets/a`,
    `azure://${P}/virtualMachineScaleSets/a/virtualMachines/b_1`,
    `azure://${P}/disks/a`,
  ])("%s is malformed", (id) => {
    expect(identify(id).reason).toBe("malformed-provider-id");
  });

  test.each(["", "ocid1.instance.oc1..a", "aws:///us-east-1a/i-1", `${P}/virtualMachines/a`])(
    "%j is not Azure's",
    (id) => expect(identify(id)).toBeUndefined(),
  );

  const name = fc.stringMatching(/^[A-Za-z0-9][\w.-]{0,12}$/);
  const providerId = fc
    .tuple(fc.uuid(), name, name, fc.option(fc.nat()))
    .map(
      ([subscription, group, vm, index]) =>
        `azure:///subscriptions/${subscription}/resourceGroups/${group.toLowerCase()}/providers/Microsoft.Compute/` +
        (index === null
          ? `virtualMachines/${vm}`
          : `virtualMachineScaleSets/${vm}/virtualMachines/${index}`),
    );

  test("the usual spelling is kept, and every letter case has its key", () => {
    const property = fc.property(providerId, fc.infiniteStream(fc.boolean()), (id, flips) => {
      const respelt = [...id].map((c) => (flips.next().value ? c.toUpperCase() : c.toLowerCase()));
      expect(identify(id).id).toBe(id);
      expect(identify(respelt.join(""))).toMatchObject({ ...identify(id), id: expect.any(String) });
    });
    fc.assert(property, RUNS);
  });

  test("different VMs have different keys", () => {
    const property = fc.property(providerId, providerId, (a, b) => {
      const sameSubscription = a.slice(0, 60) + b.slice(60);
      const same = a.toLowerCase() === sameSubscription.toLowerCase();
      expect(identify(a).key === identify(sameSubscription).key).toBe(same);
    });
    fc.assert(property, RUNS);
  });

  test("a damaged id gives a VM that reads back the same, a reason, or nothing", () => {
    const junk = fc.string({ unit: "binary", maxLength: 6 });
    const property = fc.property(providerId, fc.nat(180), fc.nat(9), junk, (id, at, cut, text) => {
      const found = identify(id.slice(0, at) + text + id.slice(at + cut));
      if (found?.key) expect(identify(found.id).id).toBe(found.id);
      else if (found) expect(found.message).not.toMatch(/\p{Cc}/u);
    });
    fc.assert(property, RUNS);
  });
});

describe("specs", () => {
  test.each([
    ["label:", /"" is not key=value/],
    ["label:a", /"a" is not key=value/],
    ["label:a=", /not key=value/],
    ["label:=b", /not key=value/],
    ["label:a=b=c", /not key=value/],
    ["label:a=b,,c=d", /not key=value/],
    ["label:a=b,min:1", /more than one ":"/],
    ["label:a=b,min=-1", /min must be a whole number/],
    ["label:a=b,max=1.5", /max must be a whole number/],
    ["label:a=b,max=99999999999", /max must be a whole number/],
    ["label:a=b,min=3,max=2", /max 2 is less than min 3/],
    ["lable:a=b", /did you mean "label:"/],
    ["labels:a=b", /did you mean "label:"/],
    ["label=a=b", /did you mean "label:"/],
  ])("%s is refused", (text, message) => {
    expect(() => claims(text)).toThrow(message);
    expect(() => claims(text)).toThrow(expect.objectContaining({ code: "invalid-config" }));
  });

  test("those of other clouds are left alone", () => {
    expect(claims("clusterId:ocid1.cluster.oc1..a,nodepoolTags:a=b")).toBe(false);
    expect(claims("asg:tag=a")).toBe(false);
    const named = (name: string) =>
      driver.claims({ type: "nodes", text: "", min: 0, max: 1, name });
    expect(["workers", "rg/workers", "pool/Standard_D2s_v3"].every(named)).toBe(true);
    expect(["ocid1.nodepool.oc1..a", "arn:aws:autoscaling"].some(named)).toBe(false);
  });

  test("any well-formed spec is claimed, with spaces around its separators too", () => {
    const word = fc.stringMatching(/^x[\w.-]{0,8}$/);
    const pairs = fc.array(fc.tuple(word, word), { minLength: 1 });
    const space = fc.constantFrom("", " ", "\t");
    const property = fc.property(pairs, fc.nat(99), fc.nat(99), space, (tags, min, more, gap) => {
      const all = [...tags, ["min", min], ["max", min + more]];
      const body = all.map((pair) => pair.join(`${gap}=${gap}`)).join(`${gap},${gap}`);
      expect(claims(`label${gap}:${gap}${body}`)).toBe(true);
    });
    fc.assert(property, RUNS);
  });

  test("any text is claimed, left, or refused with our own printable error", () => {
    const piece = fc.oneof(
      fc.constantFrom("=", ",", ":", "min", "max", "1", "-", '"', "__proto__", "a=b"),
      fc.string({ unit: "binary", maxLength: 3 }),
    );
    const property = fc.property(fc.array(piece), (pieces) => {
      let outcome: unknown;
      try {
        outcome = claims(`label:${pieces.join("")}`);
      } catch (error) {
        outcome = error instanceof NodeGroupsError && !/\p{Cc}/u.test(error.message);
      }
      expect(outcome).toBe(true);
    });
    fc.assert(property, RUNS);
  });
});
