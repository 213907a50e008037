import { NodeGroupsError } from "@nodegroups/core";
import { type Call, cloudFailure, isRecord } from "@nodegroups/core/driver";
import type { Arm } from "../arm/client.js";
import { STACK_VERSION } from "../arm/versions.js";
import { listAt } from "../model/json.js";

/** What one role assignment allows, as patterns. */
interface Grant {
  readonly actions: readonly string[];
  readonly notActions: readonly string[];
}

function toGrant(body: unknown): Grant | undefined {
  const patterns = (key: string): string[] => listAt(body, key).map(String);
  return isRecord(body)
    ? { actions: patterns("actions"), notActions: patterns("notActions") }
    : undefined;
}

/**
 * `*` stands for anything, slashes included. Between two slashes it can also stand for no segment,
 * which is how the Managed Identity Operator role grants `userAssignedIdentities/assign/action`.
 */
function matches(pattern: string, action: string): boolean {
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined) return pattern === action;
  let [from, before] = [first.length, first];
  const start = (part: string): number =>
    from - Number(before.endsWith("/") && part.startsWith("/"));
  for (const part of rest) {
    const found = action.indexOf(part, start(part));
    if (found < 0) return false;
    [from, before] = [found + part.length, part];
  }
  return action.startsWith(first) && action.slice(start(last)).endsWith(last);
}

/** One role's `notActions` take nothing from another role. */
export function allows(grants: readonly Grant[], action: string): boolean {
  const fits = (pattern: string): boolean => matches(pattern.toLowerCase(), action.toLowerCase());
  return grants.some(({ actions, notActions }) => actions.some(fits) && !notActions.some(fits));
}

/** Asks Azure what the caller may do, once for each scope. */
export class Grants {
  readonly #arm: Arm;
  readonly #call: Call;
  readonly #scopes = new Map<string, Promise<readonly Grant[] | NodeGroupsError>>();

  constructor(arm: Arm, call: Call) {
    this.#arm = arm;
    this.#call = call;
  }

  /** Or else why Azure would not say. */
  async allows(action: string, scope: string): Promise<boolean | NodeGroupsError> {
    const pending = this.#scopes.get(scope.toLowerCase()) ?? this.#list(scope).catch(cloudFailure);
    this.#scopes.set(scope.toLowerCase(), pending);
    const grants = await pending;
    return grants instanceof NodeGroupsError ? grants : allows(grants, action);
  }

  #list(scope: string): Promise<Grant[]> {
    const parts = scope.split("/");
    // Only the older version is documented for a whole subscription.
    const old = parts.length <= 3 || this.#arm.apiVersion <= STACK_VERSION;
    const request = {
      operation: "permissions.list",
      path: `${parts.map(encodeURIComponent).join("/")}/providers/Microsoft.Authorization/permissions`,
      query: { "api-version": old ? "2015-07-01" : "2022-04-01" },
    };
    return this.#arm.list(this.#call, request, toGrant);
  }
}
