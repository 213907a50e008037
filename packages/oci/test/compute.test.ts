import { CircuitBreaker, NoRetryConfigurationDetails } from "oci-common";
import { ComputeClient, ComputeManagementClient } from "oci-core";
import { afterEach, expect, test, vi } from "vitest";
import { Compute } from "../src/api/compute.js";

afterEach(() => vi.unstubAllEnvs());

const instancePoolId = "ocid1.instancepool.oc1.phx.a/b?";
const instanceId = "ocid1.instance.oc1.phx.c";
const page = { compartmentId: "ocid1.compartment.oc1..d", limit: 1000, page: "a%2Bb" };
const detachInstancePoolInstanceDetails = {
  instanceId,
  isDecrementSize: true,
  isAutoTerminate: true,
};
const resize = { instancePoolId, updateInstancePoolDetails: { size: 0 } };

const REQUESTS: [string, object][] = [
  ["listInstancePools", page],
  ["listInstancePools", { ...page, page: undefined }],
  ["getInstancePool", { instancePoolId }],
  ["listInstancePoolInstances", { instancePoolId, ...page }],
  ["updateInstancePool", { ...resize, ifMatch: "7", opcRetryToken: "token" }],
  ["updateInstancePool", { ...resize, ifMatch: undefined, opcRetryToken: undefined }],
  ["detachInstancePoolInstance", { instancePoolId, detachInstancePoolInstanceDetails }],
  [
    "detachInstancePoolInstance",
    { instancePoolId, detachInstancePoolInstanceDetails, opcRetryToken: "token" },
  ],
  ["getInstanceConfiguration", { instanceConfigurationId: "ocid1.instanceconfiguration.oc1..e" }],
  ["getInstance", { instanceId }],
  ["instanceAction", { instanceId, action: "STOP" }],
  ["listInstanceMaintenanceEvents", { instanceId, ...page }],
  ["listShapes", { shape: "VM.Standard2.1", ...page }],
];

/** What a client sends, less its random ids, and what it makes of a reply. */
async function run(Client, operation, request, place, body?) {
  let sent: object | undefined;
  const send = async ({ method, uri, headers, body: text }) => {
    const url = new URL(uri);
    url.searchParams.sort();
    for (const name of ["opc-request-id", "opc-retry-token"]) {
      if (headers.get(name)?.length > 20) headers.set(name, "random");
    }
    sent = { method, url: url.href, headers: Object.fromEntries(headers), text };
    const [resource, list] = [{ id: "x" }, operation.startsWith("list")];
    const detaches = operation.startsWith("detach");
    const header = list ? "opc-next-page" : detaches ? "opc-work-request-id" : "etag";
    return Response.json(body ?? (list ? [resource] : resource), { headers: { [header]: "8" } });
  };
  const configuration = {
    retryConfiguration: NoRetryConfigurationDetails,
    circuitBreaker: new CircuitBreaker({ disableClientCircuitBreaker: true }),
  };
  const client = Object.assign(new Client({ httpClient: { send } }, configuration), place);
  const reply = await client[operation](request);
  return { sent, reply };
}

async function compare(operation, request, place) {
  const Sdk = operation in ComputeClient.prototype ? ComputeClient : ComputeManagementClient;
  expect(await run(Compute, operation, request, place)).toEqual(
    await run(Sdk, operation, request, place),
  );
}

test("every operation is compared", () => {
  const client = new Compute({ httpClient: undefined as never });
  const operations = Object.keys(client).filter((name) => typeof client[name] === "function");
  expect(new Set(REQUESTS.map(([name]) => name))).toEqual(new Set(operations));
});

test.each(REQUESTS)("%s is oci-core's request and reply (%#)", (operation, request) =>
  compare(operation, request, { endpoint: "http://127.0.0.1:1/prefix" }),
);

test.each([
  ["us-phoenix-1", {}],
  ["us-langley-1", {}],
  ["eu-frankfurt-2", {}],
  ["xx-new-1", {}],
  ["xx-new-1", { OCI_DEFAULT_REALM: "realm.invalid" }],
  ["xx-new-1.realm.invalid", {}],
  ["us-phoenix-1", { OCI_DUAL_STACK_ENDPOINT_ENABLED: "true" }],
])("%s has oci-core's endpoint with %j", (regionId, env) => {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  return compare("getInstance", { instanceId }, { regionId });
});

test("a list must be one, and an entry that is no object has no fields", async () => {
  const list = (body) => run(Compute, "listShapes", page, { endpoint: "http://127.0.0.1:1" }, body);
  await expect(list({ items: [] })).rejects.toThrow("not a list");
  expect((await list([null, "x", { id: "a" }])).reply.items).toEqual([{}, {}, { id: "a" }]);
});
