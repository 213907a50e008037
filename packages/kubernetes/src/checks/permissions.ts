import { createHash } from "node:crypto";
import { type CallOptions, type Check, NodeGroupsError } from "@nodegroups/core";
import { cloudFailure } from "@nodegroups/core/driver";
import { groupBy, inProse, nearest, orOk, quote, shell, untested } from "@nodegroups/core/internal";
import type { Client } from "../api/client.js";
import { JOURNAL, PARK, RIGHTS, type Right } from "./rights.js";

const ABOUT = { id: "permission", subject: "kubernetes" } as const;

export interface RightsOptions extends CallOptions {
  /** Default: all. */
  readonly commands?: readonly string[] | undefined;
  /** Whether the commands are given `--park`. */
  readonly parks?: boolean | undefined;
  readonly journal?: { readonly namespace: string; readonly name: string } | undefined;
  /** For each request. */
  readonly timeoutMs: number;
}

type Need = Omit<Right, "verbs"> & { readonly verb: string };

const commandOf = (use: string): string => use.replace(/ .*/, "");

/** Throws `invalid-argument` for a command that has no rights in a cluster. */
export function checkCommands(commands: readonly string[]): void {
  const known = [...new Set(RIGHTS.flatMap((right) => right.commands.map(commandOf)))];
  const odd = commands.find((command) => !known.includes(command));
  if (odd === undefined) return;
  const message = `${quote(odd)} is no command that uses the cluster. The nearest is ${nearest(odd, known)}.`;
  throw new NodeGroupsError("invalid-argument", message);
}

function needsOf({ commands: wanted, journal, parks }: RightsOptions): Need[] {
  return RIGHTS.flatMap(({ verbs, ...right }) => {
    const commands = right.commands
      .filter((use) => wanted?.includes(commandOf(use)) ?? true)
      .filter((use) => parks || !use.endsWith(PARK))
      .map((use) => use.replace(PARK, ""));
    const isJournal = right.namespace === JOURNAL.namespace;
    if (commands.length === 0 || (isJournal && !journal)) return [];
    const place = isJournal
      ? { namespace: journal?.namespace, name: right.name && journal?.name }
      : {};
    return verbs.map((verb) => ({ ...right, ...place, commands, verb }));
  });
}

/** A review is a question, which the server answers and does not store. */
async function isAllowed(client: Client, need: Need, options: RightsOptions): Promise<boolean> {
  const { signal, timeoutMs } = options;
  const { verb, namespace, name } = need;
  const [, resource, group = "", subresource] =
    /^([^./]+)(?:\.([^/]+))?(?:\/(.+))?$/.exec(need.resource) ?? [];
  const body = {
    apiVersion: "authorization.k8s.io/v1",
    kind: "SelfSubjectAccessReview",
    spec: { resourceAttributes: { verb, group, resource, subresource, namespace, name } },
  };
  const path = `/apis/${body.apiVersion}/selfsubjectaccessreviews`;
  const { status } = await client.request<{ status?: { allowed?: unknown } }>("POST", path, {
    body,
    signal,
    timeoutMs,
  });
  if (typeof status?.allowed === "boolean") return status.allowed;
  throw new NodeGroupsError("unavailable", "The answer to an access review has no verdict.");
}

/** A right is moot for a journal that need not be created, or an API that the cluster lacks. */
async function isMoot(client: Client, need: Need, options: RightsOptions): Promise<boolean> {
  const { journal, signal, timeoutMs } = options;
  const status = (path: string): Promise<unknown> =>
    client.send("GET", path, { signal, timeoutMs }).then((reply) => reply.status, cloudFailure);
  if (need.resource.endsWith(".openshift.io"))
    return (await status("/apis/config.openshift.io")) === 404;
  if (!journal || need.resource !== "configmaps" || need.verb !== "create") return false;
  const [namespace, name] = [journal.namespace, journal.name].map(encodeURIComponent);
  return (await status(`/api/v1/namespaces/${namespace}/configmaps/${name}`)) === 200;
}

async function userName(
  client: Client,
  { signal, timeoutMs }: RightsOptions,
): Promise<string | undefined> {
  const body = { apiVersion: "authentication.k8s.io/v1", kind: "SelfSubjectReview" };
  const path = `/apis/${body.apiVersion}/selfsubjectreviews`;
  const review = await client
    .request<{ status?: { userInfo?: { username?: unknown } } }>("POST", path, {
      body,
      signal,
      timeoutMs,
    })
    .catch((error: unknown) => void cloudFailure(error));
  const name = review?.status?.userInfo?.username;
  return typeof name === "string" ? name : undefined;
}

function grantCommand(
  { resource, namespace, name }: Need,
  verbs: string,
  user: string | undefined,
): string {
  const kind = namespace ? "role" : "clusterrole";
  const unique = createHash("sha256")
    .update([verbs, name, user].join(" "))
    .digest("hex")
    .slice(0, 6);
  const role = `nodegroups-${resource.replace(/\..*/, "").replace("/", "-")}-${unique}`;
  const where = namespace ? shell` -n ${namespace}` : "";
  const only = name ? shell` --resource-name=${name}` : "";
  const who = user ? shell`${user}` : '"$KUBE_USER"';
  return (
    `kubectl create ${kind} ${role}${where} --verb=${verbs} --resource=${resource}${only} && ` +
    `kubectl create ${kind}binding ${role}${where} --${kind}=${role} --user=${who}`
  );
}

function refusal(needs: readonly [Need, ...Need[]], user: string | undefined): Check {
  const [first] = needs;
  const verbs = [...new Set(needs.map(({ verb }) => verb))];
  const refused = needs.flatMap(({ commands, without }) => (without ? [] : commands));
  const whole = refused.filter((use) => use === commandOf(use));
  const failing = refused.filter((use) => whole.includes(use) || !whole.includes(commandOf(use)));
  const effects = [
    ...(failing.length > 0
      ? [`${inProse(failing, Number.POSITIVE_INFINITY)} will be refused.`]
      : []),
    ...new Set(needs.flatMap(({ without }) => (without ? `${without}.` : []))),
  ];
  const what = first.name ? `${first.resource} ${quote(first.name)}` : first.resource;
  const where = first.namespace ? `namespace ${quote(first.namespace)}` : "the cluster";
  return {
    ...ABOUT,
    status: whole.length > 0 ? "fail" : "warn",
    message: `${user ? quote(user) : "This user"} may not ${verbs.join(" or ")} ${what} in ${where}. ${effects.join(" ")}`,
    fix: grantCommand(first, verbs.join(), user),
  };
}

/** What the cluster's user may not do, of all that the commands need. */
export async function permissionChecks(
  client: Client,
  options: RightsOptions,
): Promise<readonly Check[]> {
  const place = ({ resource, namespace, name }: Need): string =>
    [resource, namespace, name].join(" ");
  const verdicts = await Promise.all(
    groupBy(needsOf(options), (need) => `${need.verb} ${place(need)}`).map(async (needs) => {
      const verdict = await isAllowed(client, needs[0], options).catch(cloudFailure);
      return { needs, verdict: verdict || (await isMoot(client, needs[0], options)) };
    }),
  );
  const lacking = verdicts.flatMap(({ needs, verdict }) => (verdict === false ? needs : []));
  const user = lacking.length > 0 ? await userName(client, options) : undefined;
  const findings = groupBy(lacking, place).map((needs) => refusal(needs, user));

  const unread = verdicts.filter(({ verdict }) => verdict instanceof NodeGroupsError);
  const error = unread[0]?.verdict;
  if (error instanceof NodeGroupsError && error.status === 401) {
    const message = `Every command that uses the cluster will be refused. ${error.message}`;
    findings.push({
      ...ABOUT,
      status: "fail",
      message,
      fix: "Sign in again, or give another --kubeconfig.",
    });
  } else if (error) {
    const rights = inProse(
      unread.map(({ needs: [{ verb, resource }] }) => `${verb} ${resource}`),
      3,
    );
    findings.push(untested(ABOUT, `whether this user may ${rights}`, error));
  }
  const commands = options.commands ? inProse(options.commands) : "every command";
  return orOk(findings, { ...ABOUT, message: `This user has the rights of ${commands}.` });
}
