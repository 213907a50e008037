import type { NodeGroupsError } from "@nodegroups/core";
import { type Client, isTransient } from "../api/client.js";
import type { Pod, Status } from "../api/objects.js";
import { isSuccess } from "../api/replies.js";
import { dryRunMode } from "./options.js";
import type { DrainOptions } from "./types.js";

const DEFAULT_GRACE_SECONDS = 30;
/** How the API server words a verdict of admission, unlike a webhook that it could not reach. */
const DENIAL =
  /admission webhook ".*" denied the request|ValidatingAdmissionPolicy .* denied request/;

export type Answer =
  | { readonly kind: "accepted" }
  /** Not now: ask again for as long as it takes. */
  | {
      readonly kind: "wait";
      readonly reason: string;
      readonly budget?: string | undefined;
      readonly retryAfterMs?: number | undefined;
    }
  /** `passing` if it may mend by itself. A pod that is gone or replaced gives one too. */
  | { readonly kind: "fault"; readonly error: NodeGroupsError; readonly passing: boolean };

export function podPath({ metadata }: Pod): string {
  return `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;
}

/** The grace period to ask for, or undefined to leave the pod the one it has. */
export function graceSeconds(pod: Pod, options: DrainOptions, now: number): number | undefined {
  const { gracePeriodSeconds: asked = -1, deadline } = options;
  const { deletionTimestamp, deletionGracePeriodSeconds: running = 0 } = pod.metadata;
  // 0 would remove the object without waiting for the kubelet, and so hide a running pod.
  const left = deadline ? Math.max(1, Math.floor((deadline.getTime() - now) / 1000)) : Infinity;
  if (deletionTimestamp) {
    const overruns = deadline && Date.parse(deletionTimestamp) > deadline.getTime();
    const shorter = Math.min(asked < 0 ? Infinity : asked, overruns ? left : Infinity);
    return shorter < running ? shorter : undefined;
  }
  if (asked >= 0) return Math.min(asked, left);
  return left < (pod.spec?.terminationGracePeriodSeconds ?? DEFAULT_GRACE_SECONDS)
    ? left
    : undefined;
}

/** Asks once for the removal of the pod with this UID. */
export async function evict(client: Client, pod: Pod, options: DrainOptions): Promise<Answer> {
  const { name, namespace, uid } = pod.metadata;
  const deleteOptions = {
    gracePeriodSeconds: graceSeconds(pod, options, Date.now()),
    preconditions: { uid },
    dryRun: dryRunMode(options) ? ["All"] : undefined,
  };
  const eviction = { apiVersion: "policy/v1", kind: "Eviction", metadata: { name, namespace } };
  const [method, path, body] = options.disableEviction
    ? (["DELETE", podPath(pod), deleteOptions] as const)
    : (["POST", `${podPath(pod)}/eviction`, { ...eviction, deleteOptions }] as const);
  const reply = await client.send(method, path, { body, signal: options.signal });
  const { kind, message = "", details } = (reply.body ?? {}) as Status;
  const expected = kind === "Status" || (kind === "Pod" && method === "DELETE");
  if (isSuccess(reply) && expected) return { kind: "accepted" };

  const cause = (reason: string): { readonly message?: string } | undefined =>
    details?.causes?.find((each) => each.reason === reason);
  const error = client.refusal(method, path, reply);
  const byBudget = cause("DisruptionBudget");
  if (reply.status === 429 && byBudget) return budgetAnswer(namespace, byBudget.message ?? message);
  // A webhook denies with any code while its operator moves the pod. A 4xx may as well be a policy
  // that will never change, so it is waited for only by a drain that has an end.
  const denied = DENIAL.test(message) && (reply.status >= 500 || Boolean(options.timeoutMs));
  if (reply.status === 429 || denied) {
    return { kind: "wait", reason: error.message, retryAfterMs: reply.retryAfterMs };
  }
  if (cause("NamespaceTerminating")) {
    return { kind: "wait", reason: "its namespace is being deleted, which will remove it" };
  }
  // A 409 need not mean another UID: evictions also conflict with each other over a budget.
  const passing = reply.status === 409 || isTransient(error);
  return { kind: "fault", error, passing: passing && !/more than one PodDisr/.test(message) };
}

function budgetAnswer(namespace: string, message: string): Answer {
  const [, budget, state] = /disruption budget (\S+) (.+?)\.?$/.exec(message) ?? [];
  const reason = budget
    ? `PodDisruptionBudget ${namespace}/${budget} ${state}`
    : `a PodDisruptionBudget forbids it: ${message}`;
  return { kind: "wait", reason, budget };
}
