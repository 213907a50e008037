import type { Member } from "../contract/driver.js";
import type { Instance, InstanceError } from "../contract/provider.js";
import { allMembers, isLeaving, type Ledger } from "./ledger.js";

const UNEXPLAINED: InstanceError = {
  code: "ProvisioningFailed",
  message: "The VM failed to provision, and the cloud gave no cause.",
  outOfResources: false,
};

/** What callers see, by the key that a lookup uses: members, then placeholders. */
export function instancesByKey(ledger: Ledger): Map<string, Instance> {
  const instances = new Map<string, Instance>();
  for (const member of allMembers(ledger)) instances.set(member.key, present(ledger, member));
  for (const { id, error, withdrawn } of ledger.placeholders) {
    if (!withdrawn) instances.set(id, { id, state: "creating", ...(error && { error }) });
  }
  return instances;
}

function present(ledger: Ledger, member: Member): Instance {
  const { id, name, createdAt, failed } = member;
  // An empty literal has room for all four usual fields, which saves 24 bytes a node.
  const instance = {} as { -readonly [K in keyof Instance]: Instance[K] };
  instance.id = id;
  instance.state = member.state;
  if (name !== undefined) instance.name = name;
  if (createdAt !== undefined) instance.createdAt = createdAt;
  if (isLeaving(ledger, member)) instance.state = "deleting";
  else if (failed) {
    instance.state = "creating";
    instance.error = failed === true ? (ledger.lastError ?? UNEXPLAINED) : failed;
  }
  return instance;
}
