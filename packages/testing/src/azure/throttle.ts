import { Bucket } from "../http/bucket.js";
import { HttpError, type Request } from "../http/exchange.js";

type Limit = readonly [size: number, refill: number];

interface Policy {
  readonly name: string;
  readonly methods: readonly string[];
  readonly path: RegExp;
  readonly perResource?: Limit;
  /** What the headers call the limit for one resource, where that differs. */
  readonly resourceName?: string;
  readonly perSubscription: Limit;
}

const SET = /\/virtualMachineScaleSets\/[^/]+$/i;
/** Matches the set alone, since its instance list and its instance view share one bucket. */
const SET_LISTS = /\/virtualMachineScaleSets\/[^/]+(?=\/(virtualMachines|instanceView)$)/i;
const VM = /(?<=Compute)\/virtualMachines\/[^/]+/i;
const WRITE = { perResource: [12, 4], perSubscription: [1500, 500] } as const;

/** Compute's limits, refilled by the minute. Batch deletes have none known. */
const POLICIES: readonly Policy[] = [
  { name: "UpdateVMScaleSet", methods: ["PATCH", "PUT"], path: SET, ...WRITE },
  { name: "PutVM", methods: ["PUT"], path: VM, ...WRITE },
  { name: "UpdateVM", methods: ["POST"], path: VM, ...WRITE },
  { name: "DeleteVM", methods: ["DELETE"], path: VM, ...WRITE },
  read("GetVMScaleSet", SET, [2400, 800], [36, 12]),
  read("LowCostGet", VM, [24000, 8000], [36, 12]),
  read("HighCostGetVMScaleSet", /\/virtualMachineScaleSets$/i, [1080, 360]),
  {
    ...read("HighCostGetVMScaleSet", SET_LISTS, [1080, 360], [30, 10]),
    resourceName: "HighCostGetVMScaleSetResource",
  },
  read("HighCostGet", /Compute\/virtualMachines$/i, [900, 300]),
  read("GetOperation", /\/operations\/[^/]+$/i, [15000, 5000], [45, 15]),
];

function read(name: string, path: RegExp, perSubscription: Limit, perResource?: Limit): Policy {
  return { name, methods: ["GET"], path, perSubscription, perResource };
}

/** Returns a function that charges a request and gives its headers, or throws 429. */
export function throttle(): (request: Request) => Record<string, string> {
  const buckets = new Map<string, Bucket>();
  const bucket = (key: string, [size, refill]: Limit, everyMs: number): Bucket => {
    const found = buckets.get(key) ?? new Bucket(size, refill, everyMs);
    buckets.set(key, found);
    return found;
  };
  return ({ method, path }) => {
    const kind = { GET: "reads", DELETE: "deletes" }[method] ?? "writes";
    const arm = bucket(kind, kind === "reads" ? [250, 25] : [200, 10], 1000);
    charge([arm], `subscription ${kind}`);
    const headers = { [`x-ms-ratelimit-remaining-subscription-${kind}`]: `${arm.remaining}` };

    const policy = POLICIES.find((p) => p.methods.includes(method) && p.path.test(path));
    if (!policy) return headers;
    const resource = `${policy.name}${policy.path.exec(path)?.[0].toLowerCase()}`;
    const compute = [bucket(policy.name, policy.perSubscription, 60_000)];
    if (policy.perResource) compute.push(bucket(resource, policy.perResource, 60_000));
    charge(compute, policy.name);
    const names = [policy.name, policy.resourceName ?? policy.name];
    const remaining = compute.map((each, at) => `Microsoft.Compute/${names[at]};${each.remaining}`);
    return { ...headers, "x-ms-ratelimit-remaining-resource": remaining.join(",") };
  };
}

function charge(buckets: readonly Bucket[], name: string): void {
  const waitMs = Math.max(...buckets.map((bucket) => bucket.waitMs()));
  if (waitMs > 0) {
    const headers = { "retry-after": `${Math.ceil(waitMs / 1000)}` };
    throw new HttpError(429, "OperationNotAllowed", `Too many requests for ${name}.`, headers);
  }
  for (const bucket of buckets) bucket.take();
}
