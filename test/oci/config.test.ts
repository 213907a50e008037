import { createPrivateKey } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { inspect } from "node:util";
import { oci } from "@nodegroups/oci";
import * as common from "oci-common";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { folder, KINDS, provide, simulator, spec } from "./support.js";

const PROFILE =
  "[DEFAULT]\nuser=u\ntenancy=t\nfingerprint=f\nkey_file=~/key.pem\nregion=us-phoenix-1\n";
const CONFIG = ".oci/config";
let requests: { host: string; keyId: string | undefined }[];
let auth;
let principal;

// Nothing is sent: these tests are about where requests would go, and as whom.
beforeEach(async () => {
  auth = (await simulator()).options.auth;
  requests = [];
  vi.spyOn(globalThis, "fetch").mockImplementation(async (url: any, { headers }: any) => {
    const keyId = /keyId="([^"]*)"/.exec(headers.get("authorization"))?.[1];
    requests.push({ host: url.href.replace(/\/20\d{6}\/\w+\?.*/, ""), keyId });
    return Response.json([]);
  });
  principal = vi
    .spyOn(common.InstancePrincipalsAuthenticationDetailsProviderBuilder.prototype, "build")
    .mockResolvedValue({
      ...auth,
      getKeyId: async () => "ST$principal",
      getRegion: () => common.Region.EU_FRANKFURT_1,
    });
});
afterEach(() => vi.restoreAllMocks());

async function run({ files = { [CONFIG]: PROFILE }, env = {}, ini, ...options }: any = {}) {
  const HOME = await folder();
  const all = { "key.pem": auth.getPrivateKey(), "cloud.ini": ini ?? "", ...files };
  for (const [name, content] of Object.entries<any>(all)) {
    await mkdir(dirname(join(HOME, name)), { recursive: true });
    await writeFile(join(HOME, name), content);
  }
  const driver = oci({ env: { HOME, ...env }, cloudConfig: ini && "~/cloud.ini", ...options });
  const connected = provide(driver, { autoDiscovery: KINDS.map((kind) => spec(kind)) });
  const { problems } = await connected.provider.refresh();
  const hosts = requests.map(({ host }) => host).sort();
  return { ...connected, HOME, problems, hosts, keyId: requests[0]?.keyId };
}

const hostsOf = (region, domain = "oraclecloud.com") => [
  `https://containerengine.${region}.oci.${domain}`,
  `https://iaas.${region}.${domain}`,
];

describe("the credential", () => {
  const other = PROFILE.replace("user=u", "user=other");
  const named = { OCI_CONFIG_FILE: "~/named" };
  const terraform = {
    TF_VAR_tenancy_ocid: "tt",
    TF_VAR_user_ocid: "tu",
    TF_VAR_fingerprint: "tf",
    TF_VAR_private_key_path: "~/key.pem",
    TF_VAR_region: "iad",
  };
  test.each([
    ["~/.oci/config first", { files: { [CONFIG]: PROFILE, named: other }, env: named }, "t/u/f"],
    [
      "OCI_CONFIG_FILE next",
      { files: { named: other, ".oraclebmc/config": PROFILE }, env: named },
      "t/other/f",
    ],
    ["~/.oraclebmc/config last", { files: { ".oraclebmc/config": other } }, "t/other/f"],
    [
      "a named profile over DEFAULT",
      { files: { [CONFIG]: `${PROFILE}[ci]\nuser=ci` }, env: { OCI_CLI_PROFILE: "ci" } },
      "t/ci/f",
    ],
    [
      "a session token",
      { files: { [CONFIG]: `${PROFILE}security_token_file=~/token`, token: "jwt\n" } },
      "ST$jwt",
    ],
    [
      "a profile's authentication_type",
      { files: { [CONFIG]: "[DEFAULT]\nauthentication_type=instance_principal" } },
      "ST$principal",
    ],
    ["Terraform's variables", { files: {}, env: terraform }, "tt/tu/tf"],
    [
      "a profile, and Terraform's variables for its gaps",
      { files: { [CONFIG]: PROFILE.replace("user=u", "") }, env: terraform },
      "t/tu/f",
    ],
    ["a switch with no value", { ini: "[Global]\nuse-instance-principals ; on" }, "ST$principal"],
    ["OCI_USE_INSTANCE_PRINCIPAL", { env: { OCI_USE_INSTANCE_PRINCIPAL: "true" } }, "ST$principal"],
    ["OKE_USE_INSTANCE_PRINCIPAL", { env: { OKE_USE_INSTANCE_PRINCIPAL: "true" } }, "ST$principal"],
    ["use-instance-principals", { ini: "[Global]\nuse-instance-principals=true" }, "ST$principal"],
    [
      "the file over a variable",
      {
        ini: "[Global]\nuse-instance-principals=false",
        env: { OCI_USE_INSTANCE_PRINCIPAL: "true" },
      },
      "t/u/f",
    ],
  ])("comes from %s", async (_, setup, keyId) => {
    expect(await run(setup)).toMatchObject({ problems: [], keyId });
    expect(principal).toHaveBeenCalledTimes(keyId === "ST$principal" ? 1 : 0);
  });

  test("that is passed in beats every variable and file", async () => {
    const env = { OCI_USE_WORKLOAD_IDENTITY: "true", OCI_USE_INSTANCE_PRINCIPAL: "true" };
    const { keyId } = await run({ auth, region: "phx", env, files: { [CONFIG]: "broken" } });
    expect([keyId, principal.mock.calls]).toEqual([await auth.getKeyId(), []]);
  });

  test("ignores process.env when env is given", async () => {
    vi.stubEnv("OCI_USE_INSTANCE_PRINCIPAL", "true");
    vi.stubEnv("HOME", (await run()).HOME);
    const { problems } = await run({ env: { HOME: undefined } }).finally(vi.unstubAllEnvs);
    expect(problems).toMatchObject([{ message: expect.stringMatching(/no OCI credentials/) }]);
  });

  const loose = `# mine\n\n[other]\nuser = x\n${PROFILE.replaceAll("=", " = ")}; end\n`;
  test.each([
    ["comments, spaces and profiles", loose],
    ["stray text", `Paste this:\n${PROFILE.replace("]", "] mine")}<path to key>\nEOF`],
    ["a byte-order mark and CRLF", `\ufeff${PROFILE.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\ufeff${PROFILE}`, "utf16le")],
  ])("is read from a file with %s", async (_, content) => {
    expect((await run({ files: { [CONFIG]: content } })).keyId).toBe("t/u/f");
  });

  test.each(["pass_phrase", "passphrase"])("may be a labelled key with a %s", async (name) => {
    const passphrase = 'p#ss; "w=rd"';
    const key = createPrivateKey(auth.getPrivateKey());
    const pem = key.export({ type: "pkcs8", format: "pem", cipher: "aes-256-cbc", passphrase });
    const files = {
      "key.pem": `${pem}OCI_API_KEY`,
      [CONFIG]: `${PROFILE}${name}=${passphrase}`,
    };
    expect((await run({ files })).keyId).toBe("t/u/f");
    expect((await run({ files: { ...files, [CONFIG]: PROFILE } })).problems).toMatchObject([
      { message: expect.stringMatching(/pass phrase/) },
    ]);
  });
});

describe("requests go to", () => {
  const regionless = { [CONFIG]: PROFILE.replace(/region.*/, "") };
  const ini = '[global]\nregion = "uk-london-1" ; moved';
  const OCI_REGION = "ap-tokyo-1";
  test.each([
    ["the profile's region", { env: { OCI_REGION } }, hostsOf("us-phoenix-1")],
    ["OCI_REGION if it has none", { files: regionless, env: { OCI_REGION } }, hostsOf(OCI_REGION)],
    ["the INI file's region", { ini }, hostsOf("uk-london-1")],
    ["the option's region", { ini, region: "iad" }, hostsOf("us-ashburn-1")],
    [
      "the instance's region",
      { env: { OCI_USE_INSTANCE_PRINCIPAL: "1" } },
      hostsOf("eu-frankfurt-1"),
    ],
    [
      "the region's realm",
      { region: "us-langley-1" },
      hostsOf("us-langley-1", "oraclegovcloud.com"),
    ],
    ["a region newer than the SDK", { region: "xx-new-1" }, hostsOf("xx-new-1")],
    [
      "the hosts of variables",
      { env: { OKE_HOST_OVERRIDE: "oke.test/", OCI_COMPUTE_HOST_OVERRIDE: "https://vm.test" } },
      ["https://oke.test", "https://vm.test"],
    ],
    [
      "the option's endpoints, which need no region",
      {
        files: regionless,
        env: { OKE_HOST_OVERRIDE: "oke.test" },
        endpoints: {
          containerEngine: "https://a.test/20180222/",
          compute: "http://127.0.0.1/oci/",
        },
      },
      ["http://127.0.0.1/oci", "https://a.test"],
    ],
  ])("%s", async (_, setup, hosts) => {
    expect(await run(setup)).toMatchObject({ problems: [], hosts });
  });
});

describe("bad configuration", () => {
  const profile = (content) => ({ files: { [CONFIG]: content } });
  test.each([
    [{ files: {} }, /Found no OCI credentials/],
    [{ files: {}, env: { OCI_CONFIG_FILE: "~/typo" } }, /typo: there is no such file/],
    [profile(`${PROFILE}pass_phrase SECRET`), /config, line 7: expected key = value/],
    [profile("[ci]\nuser=u"), /no profile "DEFAULT".*OCI_CLI_PROFILE.*"ci"/],
    [profile(PROFILE.replace("user=u", "")), /has no user/],
    [profile(PROFILE.replace("key.pem", "lost.pem")), /lost.pem: there is no such file/],
    [profile(PROFILE.replace("~/key.pem", "-----BEGIN SECRET")), /key_file.*must be a path/],
    [profile(PROFILE.replace(/region.*/, "")), /No OCI region is set/],
    [profile(`${PROFILE}authentication_type=magic`), /authentication_type "magic"/],
    [{ files: { [CONFIG]: PROFILE, "key.pem": "SECRET" } }, /not an RSA private key/],
    [{ env: { OCI_DEFAULT_CERTS_PATH: "~/.oci/config" } }, /OCI_DEFAULT_CERTS_PATH.*not in PEM/],
    [{ env: { HTTPS_PROXY: "ftp://me:SECRET@proxy.test" } }, /HTTPS_PROXY must be/],
    [{ cloudConfig: "~/absent.ini" }, /absent.ini: there is no such file/],
    [{ ini: '{ "secret": "SECRET" }' }, /line 1: expected a \[section\]/],
    [{ ini: PROFILE }, /no \[Global\] section.*OCI_CONFIG_FILE/],
    [{ env: { OCI_USE_INSTANCE_PRINCIPAL: "ture" } }, /"ture". Set it to true or false/],
    [{ env: { OKE_HOST_OVERRIDE: "https://me:SECRET@oke.test" } }, /OKE_HOST_OVERRIDE must be/],
    [
      { env: { OCI_USE_WORKLOAD_IDENTITY: "true", OCI_USE_INSTANCE_PRINCIPAL: "true" } },
      /needs KUBERNETES_SERVICE_HOST/,
    ],
  ])("%j is one clear problem", async (setup, message) => {
    const { problems, logs } = await run(setup);
    expect(problems).toMatchObject([
      { code: "invalid-config", message: expect.stringMatching(message) },
    ]);
    expect(inspect([problems, logs], { depth: 9 })).not.toContain("SECRET");
    expect(requests).toEqual([]);
  });

  test.each([
    { region: "a.test/#" },
    { endpoints: { compute: "ftp://a.test" } },
    { endpoints: { containerEngine: "https://a.test?x=1" } },
    { auth: "key" },
    { cloudConfig: 3 },
  ])("%j is refused at once", (options: any) => {
    expect(() => oci(options)).toThrow(expect.objectContaining({ code: "invalid-config" }));
  });

  test("is read again once mended", async () => {
    const { provider, HOME } = await run(profile("broken"));
    await writeFile(join(HOME, CONFIG), PROFILE);
    expect((await provider.refresh()).complete).toBe(true);
  });
});

test("each upstream setting without an effect gets one warning", async () => {
  const keys = ["compartment-id", "refresh-interval", "use-non-member-annotation", "regoin"];
  const variables = [
    "OCI_COMPARTMENT_ID",
    "OCI_REFRESH_INTERVAL",
    "OCI_USE_NON_POOL_MEMBER_ANNOTATION",
    "DECREASE_TARGET_CHECK_VIA_COMPUTE",
    "OCI_CUSTOM_CLIENT_TIMEOUT",
    "OCI_SDK_DEFAULT_RETRY_ENABLED",
    "OCI_CONFIG_FILE",
  ];
  const { provider, logs, warnings } = await run({
    ini: ["[Global]", "region=phx", ...keys.map((key) => `${key}=1`)].join("\n"),
    env: Object.fromEntries(variables.map((name) => [name, "1"])),
  });
  await provider.refresh();
  expect(logs.flatMap(({ fields }) => fields.setting ?? [])).toEqual([...keys, ...variables]);
  expect(warnings()[3]).toMatch(/regoin .* nearest to region/);
});

test.each(["containerEngine", "compute", "limits"])("endpoints.%s refuses plain http", (name) => {
  expect(() => oci({ endpoints: { [name]: "http://a.test" } })).toThrow(/loopback only/);
});

test.each([
  "OKE_HOST_OVERRIDE",
  "OCI_COMPUTE_HOST_OVERRIDE",
  "OCI_LIMITS_HOST_OVERRIDE",
  "OCI_SDK_AUTH_CLIENT_REGION_URL",
])("%s refuses plain http", async (name) => {
  expect(await run({ env: { [name]: "http://a.test" } })).toMatchObject({
    problems: [
      { code: "invalid-config", message: expect.stringContaining(`${name} must use https`) },
    ],
    hosts: [],
  });
});

test("services that are sent no credential may use plain http", async () => {
  const env = { OCI_PRICES_HOST_OVERRIDE: "http://a.test", OCI_METADATA_BASE_URL: "http://b.test" };
  expect((await run({ env })).problems).toEqual([]);
});
