import { createProvider, NodeGroupsError } from "@nodegroups/core";
import { oci } from "@nodegroups/oci";
import { inventory } from "@nodegroups/oci/inventory";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CLUSTER, COMPARTMENT, KINDS, spec } from "./support.js";

const driver = oci({ env: {} });
const claims = (text) => driver.claims({ type: "discovery", text });
const claimsName = (name) =>
  driver.claims({ type: "nodes", text: `1:5:${name}`, min: 1, max: 5, name });
const seeded = { seed: 20_261, numRuns: 300 };

async function discover(specs, pool, kind = "node-pool") {
  const document = {
    id: `ocid1.${kind.replace("-", "")}.oc1.phx.a`,
    compartmentId: COMPARTMENT,
    ...(kind === "node-pool"
      ? { clusterId: CLUSTER, nodeConfigDetails: { size: 0 } }
      : { size: 0 }),
    ...pool,
  };
  const clouds = [inventory([{ name: "pools.json", document }])];
  const report = await createProvider({ clouds, autoDiscovery: [specs].flat() }).refresh();
  return { ...report.groups[0], ...report.ignored[0] } as any;
}

describe("a discovery spec", () => {
  const good = spec("node-pool");
  test.each([
    [`${good},instancepoolTags:a=b`, /both nodepoolTags and instancepoolTags/],
    [good.replace("min:0", "min:-1"), /min must be a whole number of zero or more, not "-1"/],
    [good.replace("max:10", "max:1.5"), /max must be a whole number/],
    [good.replace("min:0", "min:11"), /min 11 is above max 10/],
    [good.replace("min:0", "admin:3"), /no key "admin". Did you mean min\?$/],
    [good.replace("nodepoolTags", "nodePoolTags"), /Did you mean nodepoolTags/],
    [good.replace("clusterId", "clustrId"), /Did you mean clusterId/],
    [good.replace(",max:10", ""), /max is missing/],
    [good.replace(`clusterId:${CLUSTER},`, ""), /clusterId is missing/],
    [good.replace("clusterId:", "clusterId="), /is not key:value/],
    [good.replace(CLUSTER, COMPARTMENT), /clusterId must be a cluster's OCID/],
    [good.replace(COMPARTMENT, `${COMPARTMENT}&limit=1`), /compartmentId must be/],
    [`${good},min:1`, /min is given twice/],
    [spec("node-pool", ""), /nodepoolTags is missing/],
    [spec("node-pool", "auto"), /"auto" is not key=value/],
    [spec("node-pool", "a=b&"), /"" is not key=value/],
    [spec("node-pool", ".k=v"), /not key=value or namespace.key=value/],
    [spec("node-pool", "a=1&a=2"), /cannot have two values/],
  ])("%s is refused", (text, message) => {
    expect(() => createProvider({ clouds: [driver], autoDiscovery: [text] })).toThrow(
      expect.objectContaining({ code: "invalid-config", message: expect.stringMatching(message) }),
    );
  });

  test.each(["label:a=b", "label:a=b,compartmentId=x", "asg:tag=k", "min:1,max:2"])(
    "%s is left to another cloud",
    (text) => expect(claims(text)).toBe(false),
  );

  test("means the same in any order, with any spacing", async () => {
    const word = fc.stringMatching(/^[A-Za-z][\w/-]{0,8}$/);
    const value = fc.stringMatching(/^([\wé=/:.-]([\w =]{0,4},?[\d=])?)?$/);
    const space = fc.constantFrom("", " ", "\t");
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...KINDS),
        fc.dictionary(word, value, { minKeys: 1, maxKeys: 4 }),
        fc.nat(50),
        fc.nat(50),
        fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 }),
        space,
        async (kind, tags, min, extra, order, _) => {
          const pairs = Object.entries(tags).map(([k, v]) => `${k}${_}=${_}${v}`);
          const fields = [
            ["clusterId", CLUSTER],
            ["compartmentId", COMPARTMENT],
            [`${kind.replace("-", "")}Tags`, pairs.join(`${_}&${_}`)],
            ["min", min],
            ["max", min + extra],
          ];
          const text = order.map((at) => fields[at]!.join(`${_}:${_}`)).join(`${_},${_}`);
          expect(await discover(`"${text}"`, { freeformTags: tags }, kind)).toMatchObject({
            minSize: min,
            maxSize: min + extra,
          });
          const lacking = Object.fromEntries(Object.entries(tags).slice(1));
          expect((await discover(text, { freeformTags: lacking }, kind)).code).toBe("tag-mismatch");
        },
      ),
      { ...seeded, numRuns: 100 },
    );
  });

  test("of any text is claimed, passed over, or refused with a printable error", () => {
    const piece = fc.oneof(
      fc.string({ unit: "binary", maxLength: 6 }),
      fc.constantFrom(...good.split(/\b/), "ocid1.", "__proto__", "\u001b[2J", "instancepoolTags:"),
    );
    const edits = fc.array(fc.tuple(fc.nat(good.length), fc.nat(4), piece), { maxLength: 4 });
    fc.assert(
      fc.property(edits, fc.constantFrom(claims, claimsName), (changes, parse) => {
        const text = changes.reduce(
          (text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut),
          parse === claims ? good : "ocid1.nodepool.oc1.phx.aaaa",
        );
        try {
          expect(parse(text)).toBeTypeOf("boolean");
        } catch (error: any) {
          expect(error).toBeInstanceOf(NodeGroupsError);
          expect(error.code).toBe("invalid-config");
          expect(error.message).not.toMatch(/\p{Cc}/u);
        }
      }),
      { ...seeded, numRuns: 3000 },
    );
  });
});

describe("a pool's OCID", () => {
  test.each([
    "ocid1.nodepoolinteg.oc1.phx.aaaa",
    "ocid1.instancepool.oc52.sa-saopaulo-1.aaaa",
    "ocid1.nodepool.oc1.phx.future.aaaa",
  ])("%s is claimed", (name) => expect(claimsName(name)).toBe(true));

  test.each(["virtualnodepool", "instance", "cluster", "instanceconfiguration"])(
    "of type %s is refused by name",
    (type) => expect(() => claimsName(`ocid1.${type}.oc1.phx.a`)).toThrow(`"${type}" is no pool`),
  );

  test("is refused when malformed, and another cloud's name is not", () => {
    expect(() => claimsName("ocid1.nodepool.oc1.phx.a/../b")).toThrow(/malformed/);
    expect(claimsName("workers")).toBe(false);
  });
});

describe("tags", () => {
  test.each([
    ["k=", {}, 'freeform tag "k" is missing'],
    ["k=", { freeformTags: { k: "" } }, undefined],
    ["k=a,b", { freeformTags: { k: "a,b" } }, undefined],
    ["k=a,b", { freeformTags: { k: "a" } }, 'freeform tag "k" is "a", not "a,b"'],
    ["k=a=b", { freeformTags: { k: "a=b" } }, undefined],
    ["k=v", { freeformTags: { K: "v" } }, 'freeform tag "k" is missing'],
    ["k=v", { freeformTags: { k: "V" } }, 'freeform tag "k" is "V", not "v"'],
    ["toString=", { freeformTags: {} }, 'freeform tag "toString" is missing'],
    ["a.b.c=v", { freeformTags: { "a.b.c": "v" } }, undefined],
    ["ns.k=v", { freeformTags: { "ns.k": "v" } }, 'defined tag "ns.k" is missing'],
    ["ns.k=v", { definedTags: { NS: { K: "v" } } }, undefined],
    ["ns.k=true", { definedTags: { ns: { k: true } } }, undefined],
    ["k=v", { nodeConfigDetails: { freeformTags: { k: "v" } } }, 'freeform tag "k" is missing'],
  ])("%s against %j", async (tags, pool, reason) => {
    const verdict = await discover(spec("node-pool", tags), pool);
    expect([verdict.reason, verdict.maxSize]).toEqual([reason, reason ? undefined : 10]);
  });

  test.each([
    [{ minSize: "2", maxSize: "20" }, { minSize: 2, maxSize: 20 }, /^tags minSize and maxSize$/],
    [{ maxSize: "3" }, { minSize: 0, maxSize: 3 }, /^spec and tag maxSize$/],
    [{ maxSize: "lots" }, { minSize: 0, maxSize: 10 }, /"lots", not a whole number/],
    [{ minSize: "11" }, { code: "invalid-bounds" }, /min 11 is above max 10/],
    [{ minSize: "-1" }, { code: "invalid-bounds" }, /tag minSize is "-1"/],
  ])("%j set a node pool's bounds", async (tags, expected, words) => {
    const verdict = await discover(spec("node-pool"), { freeformTags: { auto: "yes", ...tags } });
    expect(verdict).toMatchObject(expected);
    expect(verdict.boundsFrom ?? verdict.reason).toMatch(words);
  });

  test("do not set an instance pool's bounds, and the report says so", async () => {
    const pool = { freeformTags: { auto: "yes", maxSize: "3" } };
    expect(await discover(spec("instance-pool"), pool, "instance-pool")).toMatchObject({
      maxSize: 10,
      boundsFrom: "spec (tag maxSize counts on node pools only)",
    });
  });

  test("are matched by the last spec that fits", async () => {
    const specs = ["a=1", "b=2", "c=3"].map((tag, at) => spec("node-pool", tag, `min:0,max:${at}`));
    expect(await discover(specs, { freeformTags: { a: "1", b: "2" } })).toMatchObject({
      maxSize: 1,
      matchedBy: specs[1],
    });
    expect((await discover(specs, {})).reason).toMatch(/"a" is missing.*"b" is missing.*"c"/);
  });
});
