import { writeFile } from "node:fs/promises";
import { azure } from "@nodegroups/azure";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { connect, ids, listen, simulate, TAGS, tempFile } from "./setup.js";

// The real credentials would call Entra ID or instance metadata.
const signIns = vi.hoisted(() => [] as { type: string; args: unknown[]; scopes: unknown }[]);
vi.mock("@azure/identity", () => {
  const types = [
    "WorkloadIdentity",
    "ManagedIdentity",
    "ClientSecret",
    "ClientCertificate",
    "AzureCli",
  ];
  const credential = (type: string) =>
    function Credential(...args: unknown[]) {
      return {
        async getToken(scopes: unknown) {
          signIns.push({ type, args, scopes });
          return { token: "token", expiresOnTimestamp: Date.now() + 3_600_000 };
        },
      };
    };
  return Object.fromEntries(types.map((type) => [`${type}Credential`, credential(type)]));
});
beforeEach(() => {
  signIns.length = 0;
});

const SUBSCRIPTION = "11111111-1111-1111-1111-111111111111";
const BASE = { subscriptionId: SUBSCRIPTION, resourceGroup: "nodes" };
const APP = { tenantId: "tenant", aadClientId: "client" };

/** Refreshes with only the endpoint given in code. */
async function refresh(file: object | string | Uint8Array, env: Record<string, string> = {}) {
  const sim = await simulate({
    subscriptionId: SUBSCRIPTION,
    resourceGroups: ["nodes", "other"],
    groups: ["nodes", "other"].map((name) => ({ name, resourceGroup: name, tags: TAGS })),
  });
  const raw = typeof file === "string" || file instanceof Uint8Array;
  const cloudConfig = await tempFile(raw ? file : JSON.stringify({ ...BASE, ...file }));
  const connected = connect(undefined, { azure: { endpoint: sim.url, cloudConfig, env } });
  return { sim, cloudConfig, ...connected, report: await connected.provider.refresh() };
}

describe("azure.json", () => {
  const json = JSON.stringify({ ...BASE, vnetName: "v", cloudProviderRateLimit: true }, null, 2);
  test.each([
    ["JSON", json],
    ["a byte-order mark and CRLF", `\ufeff${json.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\ufeff${json}`, "utf16le")],
    ["YAML in any case", `SubscriptionID: ${SUBSCRIPTION}\n\nRESOURCEGROUP: nodes\ncloud:\n`],
  ])("is read as %s, with no warning", async (_, content) => {
    const { report, logs } = await refresh(content);
    expect(ids(report.groups)).toEqual(["nodes"]);
    expect(logs.filter(({ level }) => level === "warn")).toEqual([]);
  });

  test("loses to a variable, unless that is blank", async () => {
    const { report } = await refresh({}, { ARM_RESOURCE_GROUP: "other", ARM_SUBSCRIPTION_ID: " " });
    expect(ids(report.groups)).toEqual(["other"]);
  });

  test.each([
    ['{"aadClientSecret": "SECRET" "a": 1}', {}, /azure\.json, line 1/],
    ["[]", {}, /one JSON or YAML object/],
    [{ resourceGroup: "" }, {}, /resourceGroup.*ARM_RESOURCE_GROUP/],
    [{ resourceGroup: ["a"] }, {}, /resourceGroup in .* must be a string/],
    [{ resourceGroup: "a/b" }, {}, /not a valid Azure resource group/],
    [{ subscriptionId: "" }, {}, /subscriptionId.*ARM_SUBSCRIPTION_ID/],
    [{ cloud: "AzureChinaClod" }, {}, /Did you mean AzureChinaCloud/],
    [{ cloud: "AzureStackCloud" }, {}, /AZURE_ENVIRONMENT_FILEPATH/],
    [{}, { AZURE_ENABLE_FORCE_DELETE: "SECRET" }, /FORCE_DELETE must be true or false/],
    [{ computeApiVersion: "latest" }, {}, /computeApiVersion.*like 2025/],
    [{ resourceManagerEndpoint: "http://arm.test" }, {}, /resourceManagerEndpoint must use https/],
    [{ aadClientSecret: "SECRET" }, {}, /needs a tenant/],
    [
      { useManagedIdentityExtension: true },
      { IDENTITY_ENDPOINT: "http://127.0.0.1:1" },
      /variable of the process/,
    ],
    [{ ...APP, useWorkloadIdentityExtension: true }, {}, /AZURE_FEDERATED_TOKEN_FILE/],
    [
      { useManagedIdentityExtension: true },
      { ARM_USE_WORKLOAD_IDENTITY_EXTENSION: "1" },
      /both on/,
    ],
  ])("%j with %j is invalid-config", async (file, env, message) => {
    const { report, sim } = await refresh(file, env);
    expect(report.problems).toMatchObject([
      { code: "invalid-config", message: expect.stringMatching(message) },
    ]);
    expect(JSON.stringify(report)).not.toContain("SECRET");
    expect(sim.calls).toEqual([]);
  });

  test("hosted settings beat the others, and the user agent takes its suffix", async () => {
    const { report, sim } = await refresh(
      { subscriptionId: "wrong", hostedSubscriptionID: SUBSCRIPTION },
      { HOSTED_RESOURCE_GROUP: "other", AZURE_CLUSTER_AUTOSCALER_USER_AGENT_SUFFIX: "-a\r\nb" },
    );
    expect(ids(report.groups)).toEqual(["other"]);
    expect(sim.calls[0]?.headers["user-agent"]).toMatch(/^nodegroups-a-b /);
  });

  test.each([
    ["resourceManagerEndpoint", undefined, () => "https://management.azure.com"],
    ["hostedResourceProxyURL", "AzureChinaCloud", () => "https://management.chinacloudapi.cn"],
    ["resourceManagerEndpoint", "AzureStackCloud", (url: string) => `${url}/audience`],
  ])("%s moves cloud %s", async (key, cloud, audience) => {
    const sim = await simulate({
      subscriptionId: SUBSCRIPTION,
      groups: [{ name: "w", tags: TAGS }],
    });
    const cloudConfig = await tempFile(JSON.stringify({ ...BASE, cloud, [key]: `${sim.url}/` }));
    const report = await connect(undefined, { azure: { cloudConfig, env: {} } }).provider.refresh();
    expect(ids(report.groups)).toEqual(["w"]);
    expect(signIns[0]?.scopes).toEqual([`${audience(sim.url)}/.default`]);
  });

  test("is read again after it was found bad", async () => {
    const { provider, cloudConfig } = await refresh("[]");
    await writeFile(cloudConfig, JSON.stringify(BASE));
    expect((await provider.refresh()).complete).toBe(true);
  });

  test("a setting without effect is warned of once", async () => {
    const file = { vmType: "standard", vmssCacheTTL: 5, enableVmssFlexNodes: false };
    const { provider, logs } = await refresh(file, { AZURE_ENABLE_VMSS_ETAG: "true" });
    expect((await provider.refresh()).complete).toBe(true);
    expect(logs.flatMap(({ fields }) => fields.setting ?? [])).toEqual([
      "vmType",
      "vmssCacheTTL",
      "enableVmssFlexNodes",
      "AZURE_ENABLE_VMSS_ETAG",
    ]);
  });
});

describe("identity", () => {
  const identity = "/subscriptions/s/resourceGroups/r/providers/x/userAssignedIdentities/i";
  const managed = { useManagedIdentityExtension: true, aadClientSecret: "msi" };
  const workload = [{ tenantId: "tenant", clientId: "client", tokenFilePath: "/token" }];
  test.each([
    [{}, {}, "AzureCli", [{}]],
    [{ ...APP, aadClientSecret: "s" }, {}, "ClientSecret", ["tenant", "client", "s", {}]],
    [
      { ...APP, aadClientSecret: "s", aadClientCertPath: "/unused" },
      { ARM_TENANT_ID: "t1", ARM_CLIENT_ID: "c1", ARM_CLIENT_SECRET: "s1" },
      "ClientSecret",
      ["t1", "c1", "s1", {}],
    ],
    [
      {},
      {
        ...{ ARM_TENANT_ID: "t1", ARM_CLIENT_ID: "c1", ARM_CLIENT_SECRET: "s1" },
        ...{ AZURE_TENANT_ID: "t2", AZURE_CLIENT_ID: "c2", AZURE_CLIENT_SECRET: "s2" },
      },
      "ClientSecret",
      ["t2", "c2", "s2", {}],
    ],
    [managed, {}, "ManagedIdentity", [{ clientId: undefined }]],
    [{ ...managed, userAssignedIdentityID: "id" }, {}, "ManagedIdentity", [{ clientId: "id" }]],
    [
      managed,
      { ARM_USER_ASSIGNED_IDENTITY_ID: identity },
      "ManagedIdentity",
      [{ resourceId: identity }],
    ],
    [
      { useManagedIdentityExtension: true },
      { ARM_USE_MANAGED_IDENTITY_EXTENSION: "false" },
      "AzureCli",
      [{}],
    ],
    [
      { ...APP, ...managed },
      { AZURE_FEDERATED_TOKEN_FILE: "/token" },
      "WorkloadIdentity",
      workload,
    ],
    [
      { ...APP, useFederatedWorkloadIdentityExtension: true, aadFederatedTokenFile: "/token" },
      {},
      "WorkloadIdentity",
      workload,
    ],
    [
      { useFederatedWorkloadIdentityExtension: true, useWorkloadIdentityExtension: false },
      {},
      "AzureCli",
      [{}],
    ],
  ])("%j with %j signs in by %s", async (file, env, type, args) => {
    expect((await refresh(file, env)).report.complete).toBe(true);
    expect(signIns).toMatchObject([{ type, args }]);
  });

  test("a certificate that is neither PEM nor PKCS#12 is refused", async () => {
    const certificate = "-----BEGIN CERTIFICATE-----\n";
    const aadClientCertPath = await tempFile(certificate, "cert.pem");
    await refresh({ ...APP, aadClientCertPath }, { ARM_CLIENT_CERT_PASSWORD: "p" });
    expect(signIns[0]?.args[2]).toEqual({ certificate, certificatePassword: "p" });

    const pfx = await tempFile(Uint8Array.of(0x30, 0x82, 0, 1), "cert.pfx");
    const { report } = await refresh(APP, { ARM_CLIENT_CERT_PATH: pfx });
    expect(report.problems[0]?.message).toMatch(/not PEM.*openssl/);
  });

  test.each([
    ["azurecloud", "management.azure.com", "login.microsoftonline.com"],
    ["AzureUSGovernment", "management.usgovcloudapi.net", "login.microsoftonline.us"],
    ["AZUREUSGOVERNMENTCLOUD", "management.usgovcloudapi.net", "login.microsoftonline.us"],
    ["AzureChinaCloud", "management.chinacloudapi.cn", "login.chinacloudapi.cn"],
    ["AzureStackCloud", "audience.stack.test/id", "login.stack.test"],
  ])("%s moves the scope and the authority", async (cloud, audience, authority) => {
    const stack = {
      resourceManagerEndpoint: "https://management.stack.test/",
      activeDirectoryEndpoint: "https://login.stack.test/",
      tokenAudience: "https://audience.stack.test/id",
    };
    const env = { AZURE_ENVIRONMENT_FILEPATH: await tempFile(JSON.stringify(stack)) };
    await refresh({ ...APP, aadClientSecret: "s", cloud }, env);
    expect(signIns[0]?.scopes).toEqual([`https://${audience}/.default`]);
    expect(signIns[0]?.args[3]).toMatchObject({ authorityHost: `https://${authority}` });
  });

  test("Azure Stack with AD FS needs no tenant", async () => {
    const stack = {
      resourceManagerEndpoint: "https://management.stack.test/",
      activeDirectoryEndpoint: "https://adfs.stack.test/adfs/",
      serviceManagementEndpoint: "https://audience.stack.test/",
    };
    const env = { AZURE_ENVIRONMENT_FILEPATH: await tempFile(JSON.stringify(stack)) };
    await refresh({ aadClientId: "c", aadClientSecret: "s", cloud: "AzureStackCloud" }, env);
    expect(signIns).toMatchObject([
      {
        args: ["adfs", "c", "s", { authorityHost: "https://adfs.stack.test" }],
        scopes: ["https://audience.stack.test/.default"],
      },
    ]);
  });

  test("instance metadata gives the subscription, but only under managed identity", async () => {
    const asked: unknown[] = [];
    const url = await listen((request, reply) => {
      asked.push(request.headers.metadata);
      reply.end(JSON.stringify({ compute: { subscriptionId: SUBSCRIPTION } }));
    });
    const env = { AZURE_POD_IDENTITY_AUTHORITY_HOST: url };
    vi.stubEnv("AZURE_POD_IDENTITY_AUTHORITY_HOST", env.AZURE_POD_IDENTITY_AUTHORITY_HOST);
    onTestFinished(() => void vi.unstubAllEnvs());

    expect((await refresh({ subscriptionId: null }, env)).report.complete).toBe(false);
    expect((await refresh(managed, env)).report.complete).toBe(true);
    expect(asked).toEqual([]);
    expect((await refresh({ ...managed, subscriptionId: null }, env)).report.complete).toBe(true);
    expect(asked).toEqual(["true"]);
  });
});

describe("options", () => {
  test("beat the file and the variables", async () => {
    const sim = await simulate({ groups: [{ name: "w", tags: TAGS }] });
    const cloudConfig = await tempFile(JSON.stringify({ ...BASE, aadClientSecret: "s" }));
    const env = { ARM_RESOURCE_GROUP: "wrong", ARM_SUBSCRIPTION_ID: "wrong" };
    const report = await connect(sim, { azure: { cloudConfig, env } }).provider.refresh();
    expect(ids(report.groups)).toEqual(["w"]);
    expect(signIns).toEqual([]);
  });

  test.each([
    [{ endpoint: "http://arm.test" }, /loopback only/],
    [{ endpoint: "http://127.0.0.1.arm.test" }, /loopback only/],
    [{ endpoint: "arm.test" }, /base URL/],
    [{ endpoint: "https://user:SECRET@arm.test" }, /^(?!.*SECRET).*base URL/],
    [{ apiVersion: "2025-04-01&x=1" }, /apiVersion.*like 2025/],
    [{ resourceGroup: "a" }, /Did you mean resourceGroups/],
    [{ resourceGroups: "a" }, /a list of names/],
    [{ subscriptionId: "/subscriptions/a" }, /without a path/],
    [{ credential: "token" }, /TokenCredential/],
    [{ vmTemplates: { a: { hardwareProfile: {} } } }, /"a" .* with "properties"/],
  ])("%j is refused at once", (options, message) => {
    const expected = { code: "invalid-config", message: expect.stringMatching(message) };
    expect(() => azure(options as any)).toThrow(expect.objectContaining(expected));
  });
});
