import { fromBinary } from "@bufbuild/protobuf";
import { parseQuantity } from "@nodegroups/core";
import { type KubeNode_Quantity, KubeNodeSchema, KubePodSchema } from "../wire/externalgrpc_pb.js";

// Round figures in US dollars an hour. They are at or above most list prices, so that a guess
// seldom beats a price that is known.
const CPU = 0.035;
const GIB = 0.005;
const GPU = 3;
const WINDOWS_PER_CPU = 0.046;
const SPOT_SHARE = 0.5;
/** With pods that cost nothing, the expander's scores are infinite and it picks at random. */
const LEAST_POD = 0.001;

type Resources = Readonly<Record<string, KubeNode_Quantity>>;

/** The hourly price of a node, from its encoded template. */
export function estimateNode(template: Uint8Array, spot: boolean): number {
  const { status } = fromBinary(KubeNodeSchema, template);
  const windows = status?.nodeInfo?.operatingSystem === "windows";
  const price = priceOf(status?.capacity, CPU + (windows ? WINDOWS_PER_CPU : 0));
  return spot ? price * SPOT_SHARE : price;
}

/** The hourly price of what an encoded Pod requests. It is the same whichever group gets the pod. */
export function estimatePod(pod: Uint8Array): number {
  try {
    const { containers = [], initContainers = [] } = fromBinary(KubePodSchema, pod).spec ?? {};
    return (
      initContainers.reduce(
        (most, { resources }) => Math.max(most, priceOf(resources?.requests)),
        containers.reduce((sum, { resources }) => sum + priceOf(resources?.requests), 0),
      ) || LEAST_POD
    );
  } catch {
    return LEAST_POD;
  }
}

function priceOf(resources: Resources = {}, perCpu = CPU): number {
  let total = 0;
  for (const [name, { text }] of Object.entries(resources)) {
    const amount = Math.max(parseQuantity(text), 0);
    if (name === "cpu") total += amount * perCpu;
    else if (name === "memory") total += (amount / 2 ** 30) * GIB;
    else if (name.endsWith("/gpu")) total += amount * GPU;
  }
  return total;
}
