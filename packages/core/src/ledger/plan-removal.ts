import type { Identity, Member } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import { plural, quote } from "../parse/text.js";
import {
  allMembers,
  isLeaving,
  type Ledger,
  type Placeholder,
  sameVm,
  staying,
  targetSize,
} from "./ledger.js";

/** A VM as the caller named it, with the `uid` that its id stood for at that time. */
export interface NamedVm extends Identity {
  readonly uid: string | undefined;
}

export interface RemovalPlan {
  readonly members: readonly Member[];
  readonly placeholders: readonly Placeholder[];
  /** Recent members that are not listed now: either gone, or moved out of the group. */
  readonly vanished: readonly NamedVm[];
}

export function notAMember(id: string, group: string): NodeGroupsError {
  return new NodeGroupsError(
    "not-a-member",
    `${quote(id)} is not a member of ${group}, so nothing was deleted. Look up its group first.`,
  );
}

/** Checks the whole batch, and leaves out what is already on its way out. */
export function planRemoval(
  ledger: Ledger,
  named: { readonly vms: readonly NamedVm[]; readonly placeholders: ReadonlySet<string> },
  rules: { readonly min: number; readonly retryTokens: boolean },
): RemovalPlan {
  const byKey = new Map(allMembers(ledger).map((member) => [member.key, member]));
  const members: Member[] = [];
  const vanished: NamedVm[] = [];
  for (const vm of named.vms) {
    const member = byKey.get(vm.key);
    const removal = ledger.removals.find((entry) => sameVm(entry.member, vm));
    const departure = ledger.departed.findLast((gone) => sameVm(gone, vm));
    if (!member || !sameVm(member, vm)) {
      if (removal || departure?.removedByUs) continue;
      if (member) throw replaced(vm);
      if (!departure) throw notAMember(vm.id, ledger.group.id);
      vanished.push(vm);
    } else if (!isLeaving(ledger, member)) {
      if (removal && !rules.retryTokens) throw stillInDoubt(vm);
      members.push(member);
    }
  }
  const placeholders = ledger.placeholders.filter(
    (one) => !one.withdrawn && named.placeholders.has(one.id),
  );
  checkMin(ledger, { members, placeholders }, rules.min);
  return { members, placeholders, vanished };
}

/** Failed nodes do not count, since they will be withdrawn whatever the minimum. */
function checkMin(ledger: Ledger, named: Omit<RemovalPlan, "vanished">, min: number): void {
  const delivered = named.members.filter((member) => !member.failed);
  if (delivered.length === 0) return;
  // A lost or failed delete may yet land, and one that ends may take nodes off an increase.
  const inDoubt = (member: Member): boolean =>
    !named.members.includes(member) &&
    (ledger.removals.some((removal) => sameVm(removal.member, member)) ||
      ledger.doubts.some(({ key }) => key === member.key));
  const present = staying(ledger).filter((member) => !member.failed && !inDoubt(member));
  const coming = ledger.promised
    ? []
    : ledger.placeholders.filter((one) => !one.withdrawn && !one.error);
  const withdrawn = coming.filter((one) => named.placeholders.includes(one));
  const count = delivered.length + withdrawn.length;
  const doubted = staying(ledger).filter(inDoubt).length;
  const from = Math.min(targetSize(ledger) - doubted, present.length + coming.length);
  if (from - count >= min) return;
  throw new NodeGroupsError(
    "out-of-bounds",
    `Deleting ${plural(count, "node")} would take ${ledger.group.id} from ${from} to ` +
      `${from - count}, below its minimum of ${min}. Delete fewer, or lower the minimum.`,
  );
}

function replaced(vm: NamedVm): NodeGroupsError {
  return new NodeGroupsError(
    "conflict",
    `The VM at ${vm.id} is gone and a new one has its id, so nothing was deleted. ` +
      "Drain the new node first if it is to go too.",
  );
}

function stillInDoubt(vm: NamedVm): NodeGroupsError {
  return new NodeGroupsError(
    "outcome-unknown",
    `An earlier delete of ${vm.id} got no reply and may still land, so nothing was sent. ` +
      "Try again after the settling time.",
  );
}
