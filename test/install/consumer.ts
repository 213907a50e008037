// A user's program. The install tests compile and run it against what they installed.
import { Session } from "node:inspector/promises";
import { azure } from "@nodegroups/azure";
import { createProvider, type NodeGroupProvider, NodeGroupsError } from "@nodegroups/core";
import { parseDuration } from "@nodegroups/core/driver";
import { serve } from "@nodegroups/grpc";
import { drain } from "@nodegroups/kubernetes";
import { oci } from "@nodegroups/oci";
import { simulateAzure } from "@nodegroups/testing";

const clouds = [azure({ env: {} }), oci({ env: {} })];
const provider: NodeGroupProvider = createProvider({ clouds });

// Each of these would compile if its package's types had fallen back to `any`.
export function misuse(): void {
  // @ts-expect-error
  createProvider({ clouds: "azure" });
  // @ts-expect-error
  azure({ subscriptionId: 1 });
  // @ts-expect-error
  oci({ region: 1 });
  // @ts-expect-error
  serve("provider", { address: "127.0.0.1:0" });
  // @ts-expect-error
  drain();
  // @ts-expect-error
  parseDuration(1n);
  // @ts-expect-error
  simulateAzure(1);
}

/** The code of what `action` throws, if that is this program's copy of the error class. */
async function refusal(action: () => unknown): Promise<string | undefined> {
  try {
    await action();
  } catch (error) {
    if (Object.getPrototypeOf(error) === NodeGroupsError.prototype) {
      return (error as NodeGroupsError).code;
    }
  }
  return undefined;
}

async function loadedScripts(): Promise<string[]> {
  const urls: string[] = [];
  const session = new Session();
  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) => urls.push(params.url));
  await session.post("Debugger.enable");
  return urls;
}

const sdk = /node_modules\/(@azure\/|oci-|@kubernetes\/)/;
const sdksLoaded = (await loadedScripts()).filter((url) => sdk.test(url));
const refusals = [
  await refusal(() => createProvider({ clouds, autoDiscovery: ["label:"] })),
  await refusal(() => serve(provider, { address: "no address" })),
];
console.log(JSON.stringify({ refusals, sdksLoaded }));
