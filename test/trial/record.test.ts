import { readFileSync } from "node:fs";
import type { CloudDriver, Exchange } from "@nodegroups/core/driver";
import { Recording } from "@nodegroups/core/trial";
import { expect, test } from "vitest";
import { stage, TAGGED } from "./rig.js";

/** The record of exchanges that a driver reports. */
function recordOf(...exchanges: Omit<Exchange, "startedAt">[]) {
  const observe = (observer) => {
    for (const one of exchanges) observer({ startedAt: performance.now(), ...one });
  };
  return new Recording([{ cloud: "azure", observe } as CloudDriver]).text(undefined);
}

const get = (url: string) => ({ method: "GET", url, headers: {} });
const ok = (body: unknown, headers = {}) => ({ status: 200, headers, text: JSON.stringify(body) });

const SECRETS = [
  "hunter",
  "PLANTEDSECRET",
  "c2VjcmV0LXVzZXItZGF0YQ==",
  "10.1.2.3",
  "2603:1030:20e:3::23c",
  "ops@contoso.example",
  "3f1c9a52-7be0-4c1d-9a55-0d8e6b7f4a21",
  "123456789012",
  "ocid1.tenancy.oc1..aaaaaaaaplanted",
];

test.each(SECRETS)("%s is kept from no place in an exchange", (secret) => {
  const known =
    `id name code status message etag nextLink time capacity state target instanceIds value
    nodegroups-trial customData userData privateIp`.split(/\s+/);
  const fields = { ...Object.fromEntries(known.map((name) => [name, secret])), [secret]: secret };
  const body = {
    ...fields,
    error: { details: [fields] },
    tags: fields,
    size: Number(secret) || fields,
  };
  const coded = encodeURIComponent(secret);
  const url = `https://me:${coded}@hunter.example/subscriptions/${coded}/${secret}?page=${coded}&api-version=${coded}&${coded}=${coded}#${coded}`;
  const names = ["authorization", "set-cookie", "etag", "retry-after", "opc-request-id", secret];
  const headers = { ...Object.fromEntries(names.map((name) => [name, secret])), location: url };
  const text = recordOf(
    {
      request: { method: "PUT", url, headers, body: JSON.stringify(body) },
      reply: ok(body, headers),
    },
    { request: get(url), reply: { status: 502, headers, text: `<html>${secret}</html>` } },
    { request: get(secret), reply: ok([secret, { message: `It failed for ${secret}.` }]) },
    { request: get(url), reply: undefined },
  );
  expect(JSON.parse(text).exchanges).toHaveLength(4);
  for (const spelling of [secret, coded, "aaaaaaaaplanted"]) {
    expect(text.toLowerCase()).not.toContain(spelling.toLowerCase());
  }
});

test("version 1 is as it was frozen, with one stand-in for each name however it is spelt", () => {
  const set =
    "/subscriptions/acme/resourceGroups/prod/providers/Microsoft.Compute/virtualMachineScaleSets/web";
  const url = `https://arm.example${set}?api-version=2025-04-01`;
  const statuses = [
    { code: "ProvisioningState/failed/AllocationFailed", message: "No room in prod." },
  ];
  const text = recordOf(
    {
      request: get(url),
      reply: ok(
        {
          id: set.replace("prod", "PROD"),
          name: "Web",
          sku: { capacity: 2 },
          statuses,
          osProfile: {},
        },
        { etag: '"7"' },
      ),
    },
    {
      request: {
        method: "PATCH",
        url,
        headers: { "if-match": '"7"' },
        body: '{"sku":{"capacity":1}}',
      },
      reply: undefined,
    },
  );
  const frozen = readFileSync(new URL("record-v1.json", import.meta.url), "utf8");
  expect(JSON.parse(text.replace(/(Ms": )\d+/g, "$10"))).toEqual(JSON.parse(frozen));
});

test.each(["vmss-uniform", "standalone", "node-pool", "instance-pool"])(
  "the record of a trial of a %s has every exchange, and nothing of the account",
  async (kind) => {
    const planted = { tags: { ...TAGGED, owner: "hunter" }, body: { userData: "hunter" } };
    const { sim, group, driver, trial, hooks } = await stage(kind, {}, planted);
    const fault = { method: "write", times: 1, status: 400, message: "hunter at 10.1.2.3" };
    hooks.afterWrite = (count) => count === 3 && sim.inject({ ...fault, code: "InvalidParameter" });
    const recording = new Recording([driver]);
    const text = recording.text(await trial());

    const { exchanges, assumptions } = JSON.parse(text);
    expect(assumptions).toHaveLength(7);
    const line = (method, status) => `${method} ${status}`;
    expect(
      exchanges.map(({ request, reply }) => line(request.method, reply.status)).sort(),
    ).toEqual(sim.calls.map(({ method, status }) => line(method, status)).sort());
    expect(text).toContain('"code": "InvalidParameter"');
    const account = [
      sim.options.subscriptionId,
      group.id,
      ...group.writes.flatMap(({ vms }) => vms.map(({ uid }) => uid)),
    ];
    for (const secret of account.filter(Boolean)) expect(text).not.toContain(secret);
    expect(text).not.toMatch(
      /hunter|scratch|\d+\.\d+\.\d+\.\d+|bearer|signature|authorization|ssh-|\.oc1\./i,
    );
  },
);
