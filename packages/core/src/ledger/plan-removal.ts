import type { Identity, Member } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import { mayDelete, unshown } from "../gate/gate.js";
import { finder, sameVm, type Vm } from "../gate/state.js";
import { plural, quote } from "../parse/text.js";
import { allMembers, awaited, type Books, isUnderWay, kept, type Placeholder } from "./ledger.js";
import { wasFound } from "./placeholders.js";

/** A VM as the caller named it, with the `uid` that its id stood for at that time. */
export interface NamedVm extends Identity {
  readonly uid: string | undefined;
}

export interface RemovalPlan {
  readonly members: readonly Member[];
  /** An earlier delete of these may still land, or reads show one that was not accepted. */
  readonly waiting: readonly Member[];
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

/**
 * Checks the whole batch, and leaves out what is already on its way out. With `insist`, a VM that
 * only shows as deleting is not yet that, if our own delete of it was lost or cancelled.
 */
export function planRemoval(
  books: Books,
  named: { readonly vms: readonly NamedVm[]; readonly placeholders: ReadonlySet<string> },
  rules: { readonly min: number; readonly insist: boolean },
): RemovalPlan {
  const { ledger, gate } = books;
  const [listed, departureOf] = [finder(allMembers(ledger)), finder(ledger.departed)];
  const entryOf = finder(gate.deletes);
  const members: Member[] = [];
  const waiting: Member[] = [];
  const vanished: NamedVm[] = [];
  for (const vm of named.vms) {
    const [member, entry] = [listed({ key: vm.key }), entryOf(vm)];
    if (!member || !sameVm(member, vm)) {
      if (entry || departureOf(vm)?.cause === "delete") continue;
      if (member) throw replaced(vm);
      if (!departureOf(vm)) throw notAMember(vm.id, ledger.group.id);
      vanished.push(vm);
    } else if (!isUnderWay(entry)) {
      if (member.state === "deleting") {
        if (rules.insist && entry?.serial) waiting.push(member);
      } else (mayDelete(gate, member, entry?.token) ? members : waiting).push(member);
    }
  }
  const placeholders = ledger.placeholders.filter(
    (one) => !one.withdrawn && named.placeholders.has(one.id),
  );
  checkMin(books, [...members, ...waiting], placeholders, rules.min);
  return { members, waiting, placeholders, vanished };
}

/** Failed nodes do not count, since they will be withdrawn whatever the minimum. */
function checkMin(
  books: Books,
  vms: readonly Member[],
  placeholders: readonly Placeholder[],
  min: number,
): void {
  const { ledger, gate } = books;
  const delivered = vms.filter((vm) => !vm.failed && vm.state !== "deleting");
  if (delivered.length === 0) return;
  // Once the gate has forgotten a write, it may have forgotten a delete of what that brought.
  const unvouched = ledger.unlisted.filter((vm) => !gate.sent.some(({ key }) => key === vm.key));
  // A delete that was lost, failed or is deferred may yet land.
  const gone = finder([...gate.deletes, ...ledger.doomed, ...vms, ...unvouched]);
  const staying = kept(books).filter((vm) => !vm.failed && !gone(vm));
  const coming = surelyComing(books);
  const to = staying.length + coming.filter((one) => !placeholders.includes(one)).length;
  if (to >= min) return;
  const from = staying.length + delivered.length + coming.length;
  throw new NodeGroupsError(
    "out-of-bounds",
    `Deleting ${plural(from - to, "node")} would take ${ledger.group.id} from ${from} to ${to}, ` +
      `below its minimum of ${min}. Delete fewer, or lower the minimum.`,
  );
}

/**
 * The nodes that we asked for, as far as the size has room for them. A shortfall that was only
 * found may be a size that lags behind a delete of which nothing is known.
 */
function surelyComing(books: Books): readonly Placeholder[] {
  const { ledger, gate } = books;
  const wanted = ledger.owed ? [] : awaited(ledger).filter((one) => one.held && !wasFound(one));
  const stays = kept(books);
  const { size = gate.size, answered } = unshown(gate).at(-1) ?? {};
  const room = (answered ? size : Math.min(size, gate.size)) - stays.length;
  // Room may be only a delete that the size does not show yet, unless a recent launch of ours is
  // filling it. A deleted VM that we never saw may be the one that the launch brought.
  const [isKept, wasSeen] = [
    finder(stays),
    finder<Vm>([...allMembers(ledger), ...ledger.departed]),
  ];
  const deleted = gate.deletes.filter((vm) => !isKept(vm));
  const recent = ledger.launches.filter((one) =>
    gate.sent.some((sent) => sent.serial === one.serial),
  );
  const launching = new Set(recent.map(({ request }) => request));
  const launched =
    wanted.filter(({ request }) => launching.has(request)).length -
    deleted.filter((vm) => !wasSeen(vm)).length;
  return wanted.slice(0, Math.max(0, room - deleted.length, Math.min(room, launched)));
}

function replaced(vm: NamedVm): NodeGroupsError {
  return new NodeGroupsError(
    "conflict",
    `The VM at ${vm.id} is gone and a new one has its id, so nothing was deleted. ` +
      "Drain the new node first if it is to go too.",
  );
}
