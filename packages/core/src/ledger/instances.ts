import type { Member } from "../contract/driver.js";
import type { Instance, InstanceError } from "../contract/provider.js";
import { finder } from "../gate/state.js";
import { allMembers, type Books, isUnderWay } from "./ledger.js";

const UNEXPLAINED: InstanceError = {
  code: "ProvisioningFailed",
  message: "The VM failed to provision, and the cloud gave no cause.",
  outOfResources: false,
};

/** What callers see, by the key that a lookup uses: members, then placeholders. */
export function instancesByKey({ ledger, gate }: Books): Map<string, Instance> {
  const instances = new Map<string, Instance>();
  const [entryOf, doomed] = [finder(gate.deletes), finder(ledger.doomed)];
  for (const member of allMembers(ledger)) {
    const going = isUnderWay(entryOf(member)) || doomed(member) !== undefined;
    instances.set(member.key, present(member, going, ledger.lastError));
  }
  for (const { id, error, withdrawn } of ledger.placeholders) {
    if (!withdrawn) instances.set(id, { id, state: "creating", ...(error && { error }) });
  }
  return instances;
}

function present(member: Member, going: boolean, cause = UNEXPLAINED): Instance {
  const { id, name, createdAt, failed } = member;
  // An empty literal has room for all four usual fields, which saves 24 bytes a node.
  const instance = {} as { -readonly [K in keyof Instance]: Instance[K] };
  instance.id = id;
  instance.state = going ? "deleting" : member.state;
  if (name !== undefined) instance.name = name;
  if (createdAt !== undefined) instance.createdAt = createdAt;
  if (member.hostName !== undefined) instance.hostName = member.hostName;
  if (failed && instance.state !== "deleting") {
    instance.state = "creating";
    instance.error = failed === true ? cause : failed;
  }
  return instance;
}
