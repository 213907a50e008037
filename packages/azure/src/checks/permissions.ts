import { type Check, NodeGroupsError } from "@nodegroups/core";
import {
  type Call,
  cloudFailure,
  type Examined,
  groupBy,
  inProse,
  isPassing,
  orOk,
  printable,
  shell,
  untested,
} from "@nodegroups/core/driver";
import { OTHER_TENANT } from "../arm/errors.js";
import { setArmId } from "../arm/paths.js";
import type { Context } from "../context.js";
import type { AzureGroup } from "../model/groups.js";
import { type Place, placeKey } from "../model/ids.js";
import { Grants } from "./grants.js";
import type { Models } from "./models.js";
import { NEEDED_FOR, RIGHTS, type Right, roleWith } from "./rights.js";

/** Past this many linked resources, their resource groups are asked first. */
const FEW_LINKS = 16;
const FOREIGN: readonly unknown[] = [OTHER_TENANT, "SubscriptionNotFound"];
const WRITES: readonly Right["use"][] = ["grow", "delete", "write", "replace", "park", "power-off"];

const UNLISTED = "Groups or their VMs cannot be listed";

/** Only fencing can be done without. */
const REFUSED: Readonly<Record<Right["use"], readonly [Check["status"], string]>> = {
  list: ["fail", UNLISTED],
  read: ["fail", UNLISTED],
  template: ["fail", "No node template can be built"],
  grow: ["fail", "Scale-ups will be refused"],
  delete: ["fail", "Deletes will be refused"],
  write: ["fail", "Writes will be refused"],
  quota: ["fail", "Quota cannot be read"],
  replace: ["warn", "replace-nodes will be refused"],
  park: ["fail", "VMs will be deleted and made anew, not parked and started"],
  fence: ["warn", "No node can be fenced"],
  "power-off": ["warn", "fence --power-off will be refused"],
};

interface Need {
  readonly action: string;
  /** Where a finding says to grant it. */
  readonly scope: string;
  /** The scopes to ask in turn, widest first. A grant on any will do. */
  readonly ask: readonly string[];
  readonly status: Check["status"];
  readonly effect: string;
  readonly role: string;
  readonly group?: string | undefined;
  readonly linked?: true;
}

export function placeId({ subscription, resourceGroup }: Place): string {
  return `/subscriptions/${subscription}/resourceGroups/${resourceGroup}`;
}

export function grantCommand(role: string, scope: string): string {
  return shell`az role assignment create --assignee "$PRINCIPAL_ID" --role ${role} --scope ${scope}`;
}

function needOf({ action, on, use, without }: Right, place: Place, group?: AzureGroup): Need {
  const scope = on === "subscription" ? `/subscriptions/${place.subscription}` : placeId(place);
  const [status, effect] = without ? (["warn", without] as const) : REFUSED[use];
  const ask = on === "set" && group ? [scope, setArmId(group, "virtualMachineScaleSets")] : [scope];
  return { action, scope, ask, status, effect, role: roleWith(action, "own"), group: group?.name };
}

async function verdictOn(
  grants: Grants,
  { action, ask }: Need,
): Promise<boolean | NodeGroupsError> {
  let verdict: false | NodeGroupsError | undefined;
  for (const scope of ask) {
    const answer = await grants.allows(action, scope);
    // An outage would meet each narrower scope too.
    if (answer === true || isPassing(answer)) return answer;
    // Where the caller may not even ask, it has no role that makes up for a wider "no".
    if (verdict !== false) verdict = answer;
  }
  return verdict ?? false;
}

/** `nodes` for a resource group, and `network/cluster/workers` for a subnet. */
function shortName(scope: string): string {
  const [, , subscription, , resourceGroup, , , ...rest] = scope.split("/");
  const names = [resourceGroup ?? subscription, ...rest.filter((_, index) => index % 2 === 1)];
  return printable(`azure:${names.join("/")}`);
}

function refusal(needs: readonly [Need, ...Need[]]): Check {
  const [{ scope, status, role }] = needs;
  const effects = [...new Set(needs.map(({ effect }) => `${effect}.`))].join(" ");
  const groups = inProse(needs.flatMap(({ group }) => group ?? []));
  const actions = inProse(
    needs.map(({ action }) => action),
    Number.POSITIVE_INFINITY,
  );
  return {
    id: "permission",
    subject: shortName(scope),
    status,
    message: `${effects} ${groups && `This affects ${groups}. `}The identity lacks ${actions} on ${printable(scope)}`,
    fix: grantCommand(role, scope),
  };
}

async function judge(grants: Grants, needs: readonly Need[]): Promise<Check[]> {
  const judged = await Promise.all(
    needs.map(async (need) => ({ ...need, verdict: await verdictOn(grants, need) })),
  );
  const lacking = judged.filter(({ verdict }) => verdict === false);
  // Nobody can ask about a link into another tenant, or grant a role there.
  const unread = judged.filter(
    ({ verdict, linked }) =>
      verdict instanceof NodeGroupsError && !(linked && FOREIGN.includes(verdict.cloudCode)),
  );
  return [
    ...groupBy(
      lacking,
      ({ scope, status, role }) => `${scope.toLowerCase()} ${status} ${role}`,
    ).map(refusal),
    ...groupBy(unread, ({ scope }) => scope.toLowerCase()).map((all) => {
      const [{ scope, verdict }] = all;
      const question = `whether the identity has ${inProse(
        all.map(({ action }) => action),
        2,
      )}`;
      const about = { id: "permission", subject: shortName(scope) } as const;
      return untested(about, question, verdict, grantCommand("Reader", scope));
    }),
  ];
}

async function ownNeeds(
  context: Context,
  groups: readonly Examined<AzureGroup>[],
  call: Call,
): Promise<Need[]> {
  const { session } = context;
  const deleteNicsAndOsDisk =
    context.deleteNicsAndOsDisk ?? (await session.settings(call)).flag("deleteNicsAndOsDisk");
  return (await session.places(call)).flatMap((place) => {
    const here = groups.filter(({ group }) => placeKey(group) === placeKey(place));
    return RIGHTS.flatMap((right) => {
      if (right.for === "any") return [needOf(right, place)];
      return here
        .filter(({ writable }) => writable || !WRITES.includes(right.use))
        .filter(({ parks }) => parks || right.use !== "park")
        .filter(({ group }) => NEEDED_FOR[right.for]({ group, deleteNicsAndOsDisk }))
        .map(({ group }) => needOf(right, place, group));
    });
  });
}

async function linkChecks(
  grants: Grants,
  models: Models,
  groups: readonly AzureGroup[],
  call: Call,
): Promise<Check[]> {
  const unread: Check[] = [];
  const found = await Promise.all(
    groups.map(async (group) => {
      const model = await models.of(group, call).catch((error: unknown) => {
        const about = { id: "permission", subject: group.id } as const;
        unread.push(untested(about, "what its new VMs link to", cloudFailure(error)));
      });
      // Azure checks the links in a request's body, and a scale set's resize has none.
      const sent = group.growth === "create";
      return (model?.links ?? []).map((link) => ({
        ...link,
        refused: sent && link.confirmed,
        group: group.name,
      }));
    }),
  );
  const links = found.flat();
  const few = new Set(links.map(({ id }) => id.toLowerCase())).size <= FEW_LINKS;
  const needs = links.map(
    ({ id, action, refused, group }): Need => ({
      action,
      scope: id,
      ask: few ? [id] : [id.split("/", 5).join("/"), id],
      status: refused ? "fail" : "warn",
      effect: `Scale-ups ${refused ? "will" : "may"} be refused with LinkedAuthorizationFailed`,
      linked: true,
      role: roleWith(action, "linked"),
      group,
    }),
  );
  return [...unread, ...(await judge(grants, needs))];
}

export async function permissionChecks(
  context: Context,
  models: Models,
  groups: readonly Examined<AzureGroup>[],
  call: Call,
): Promise<readonly Check[]> {
  const grants = new Grants(await context.session.arm(call), call);
  const writable = groups.filter((one) => one.writable).map(({ group }) => group);
  const parts = await Promise.all([
    ownNeeds(context, groups, call).then((needs) => judge(grants, needs)),
    linkChecks(grants, models, writable, call),
  ]);
  return orOk(parts.flat(), {
    id: "permission",
    subject: "azure",
    message: "The roles allow every action. Locks, policies and deny assignments do not show.",
  });
}
