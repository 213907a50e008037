// The terms in which the gate's rules are written.
import { type Delete, finder, type Gate, LONG_AGO, type Sent, type Vm } from "./state.js";

/** The listed VMs that no delete concerns. */
export function staying({ read, deletes }: Gate): readonly Vm[] {
  const deleteOf = finder(deletes);
  return (read.vms ?? []).filter((vm) => !deleteOf(vm));
}

/** The deletes that may yet give their place back, or that have and a read may not show it. */
export function leaving({ deletes }: Gate): readonly Delete[] {
  return deletes.filter(({ phase }) => phase !== "deleted");
}

/**
 * The sizes sent that the read may predate. A read is past them all if none carried its ETag: the
 * next write carries that one, so the cloud takes it only if nothing of ours came after the read.
 */
export function unshown({ sent, read }: Gate): readonly Sent[] {
  const sizes = sent.filter(({ size }) => size !== undefined);
  const replaced = ({ etag }: Sent): boolean => etag !== undefined && etag !== read.etag;
  return read.etag !== undefined && sizes.every(replaced) ? [] : sizes;
}

/** The sizes sent that had no reply, and may still land. */
export function unanswered(gate: Gate): readonly Sent[] {
  return unshown(gate).filter(({ answered }) => !answered);
}

/** The ETag that the next write carries. A lagging read has one that our own write replaced. */
export function etagFor(gate: Gate): string | undefined {
  return unshown(gate).at(-1)?.newEtag ?? gate.read.etag;
}

/** Every launch ended a settling time before this read, so the read lists their VMs. */
export function isSettled({ quietSince }: Gate): boolean {
  return quietSince === LONG_AGO;
}

/** Sizes are treated as relative until the group has proved otherwise. */
export function isRelative({ read, learnt }: Gate): boolean {
  return read.traits.mayBeRelative && learnt.sizes !== "absolute";
}

export function hasRecentWrites({ sent, deletes }: Gate): boolean {
  return sent.length + deletes.length > 0;
}

/** The serials of the deletes, deallocates and starts whose operations may have more to say. */
export function mayBeRunning({ deletes, marks }: Gate): Set<number> {
  const isOpen = (status: string): boolean => status === "running" || status === "unknown";
  const open = [
    ...deletes.filter(({ phase }) => isOpen(phase)),
    ...marks.filter(({ phase, write }) => phase !== "discarded" && isOpen(write)),
  ];
  return new Set(open.map(({ serial }) => serial));
}
