import { isBusy } from "../client/write.js";
import type { NodeGroupsError } from "../contract/errors.js";
import { plural } from "../parse/text.js";
import type { Observer } from "./observer.js";
import { LARGEST_SIZE } from "./target.js";
import type { Writer } from "./writer.js";

/** What came of deleting one VM of two, twice. */
export interface Deletion {
  readonly size: number;
  readonly otherStayed: boolean;
  /** Of the repeat. */
  readonly refusal: NodeGroupsError | undefined;
  /** The cloud considered the repeat while the first delete ran. */
  readonly overlapped: boolean;
  readonly sameToken: boolean;
  /** The group had another ETag after the delete than before it. */
  readonly etagChanged: boolean;
  /** A read showed a new ETag while the size was still the old one. */
  readonly etagChangedFirst: boolean;
}

/** What the steps saw. One that did not end leaves its part out. */
export interface Evidence {
  deletion?: Deletion;
  underNewToken?: Deletion;
  etag?: "enforced" | "ignored" | "unchanged";
  resize?: {
    readonly from: { readonly size: number; readonly vms: number };
    readonly to: number;
    readonly vms: number;
  };
}

export interface Assumption {
  readonly id:
    | "size-is-absolute"
    | "delete-lowers-size"
    | "repeated-delete"
    | "etag-enforced"
    | "etag-follows-size"
    | "writes-while-busy"
    | "read-lag";
  readonly result: "holds" | "broken" | "untested";
  readonly evidence: string;
  /** If it is broken: whether this driver counts on it for this kind of group. */
  readonly reliedOn?: boolean;
  /** If it is broken: what to set, or why nothing need be. */
  readonly advice?: string;
}

type Finding = Omit<Assumption, "id">;

const holds = (evidence: string): Finding => ({ result: "holds", evidence });
const untested = (evidence: string): Finding => ({ result: "untested", evidence });

/** `harmless` says why the driver does without it, if it does. */
function broken(evidence: string, advice: string, harmless?: string | false): Finding {
  const said = harmless ? `Nothing to set: ${harmless}.` : advice;
  return { result: "broken", evidence, reliedOn: !harmless, advice: said };
}

const NO_SIZE = untested("This kind of group has no size: its VMs are created one by one.");
const STOPPED = untested("The trial stopped before this was tested.");
const NO_ETAG = untested("The cloud gives this group no ETag.");
const RELATIVE =
  "its sizes are relative, and this kind of group is treated so unless they prove absolute";
const REPORT = "report it with --record";

export function findings(evidence: Evidence, observer: Observer, writer: Writer): Assumption[] {
  const { sized } = observer;
  return [
    { id: "size-is-absolute", ...(sized ? sizeIsAbsolute(evidence, observer) : NO_SIZE) },
    { id: "delete-lowers-size", ...(sized ? deleteLowersSize(evidence, observer) : NO_SIZE) },
    { id: "repeated-delete", ...repeatedDelete(evidence, observer) },
    { id: "etag-enforced", ...(sized ? etagEnforced(evidence, observer) : NO_SIZE) },
    { id: "etag-follows-size", ...(sized ? etagFollowsSize(evidence, observer) : NO_SIZE) },
    { id: "writes-while-busy", ...writesWhileBusy(observer, writer) },
    { id: "read-lag", ...readLag(observer) },
  ];
}

/** The gate treats such a group like any other once its sizes prove absolute, so the kind is not enough. */
function isTreatedAsRelative({ resize }: Evidence, { group }: Observer): boolean {
  if (!resize || !group.relativeSize) return false;
  const { from, to, vms } = resize;
  return vms !== to && vms === Math.max(0, from.vms + to - from.size);
}

function sizeIsAbsolute(evidence: Evidence, observer: Observer): Finding {
  const { resize } = evidence;
  if (!resize) return STOPPED;
  const { from, to, vms } = resize;
  const seen = `From a size of ${from.size} with ${plural(from.vms, "VM")}, a size of ${to} left ${plural(vms, "VM")}.`;
  if (vms !== to) {
    const advice = `Set --lowering never, so that no size is lowered, and ${REPORT}.`;
    return broken(seen, advice, isTreatedAsRelative(evidence, observer) && RELATIVE);
  }
  if (from.size !== from.vms) return holds(seen);
  return holds(`${seen} The size never differed from the VMs, as it would after a failed launch.`);
}

function deleteLowersSize(evidence: Evidence, observer: Observer): Finding {
  const { deletion } = evidence;
  if (!deletion) return STOPPED;
  const { size, refusal } = deletion;
  const seen = `Deleting one VM took the size from ${LARGEST_SIZE} to ${size}.`;
  if (size === LARGEST_SIZE - 1) return holds(seen);
  if (size === 0 && !refusal) return holds(`${seen} The repeat accounts for the second.`);
  return broken(
    size === LARGEST_SIZE ? `A VM was deleted, and the size stayed at ${size}.` : seen,
    `No setting mends this. Do not scale such groups down (delete-nodes, or the autoscaler), and ${REPORT}.`,
    size > 0 && isTreatedAsRelative(evidence, observer) && RELATIVE,
  );
}

function repeatedDelete(
  { deletion, underNewToken }: Evidence,
  { client, sized }: Observer,
): Finding {
  if (!deletion) return STOPPED;
  const tries = underNewToken ? [deletion, underNewToken] : [deletion];
  const repeat = ({ sameToken }: Deletion): string => {
    const token = sameToken ? " under the same retry token" : " under a new retry token";
    return `A second delete of one VM${deletion.sameToken ? token : ""}`;
  };
  const harmed = tries.find(
    ({ refusal, size, otherStayed }) => !refusal && (!otherStayed || (sized && size === 0)),
  );
  if (harmed) {
    return broken(
      `${repeat(harmed)} ${harmed.otherStayed ? "lowered the size again" : "cost the other VM too"}.`,
      `Give every writer the same --journal, so that none repeats another's delete. One that the cloud cancels or leaves unanswered may still be sent again, so ${REPORT}.`,
      !harmed.sameToken &&
        client.driver.neverSupersedesDeletes &&
        "no delete is repeated that way on this kind of group, by writers that share a --journal",
    );
  }
  const told = tries.filter(({ overlapped }) => overlapped);
  if (told.length === 0)
    return untested("The delete had ended before the cloud took a second one.");
  const outcome = ({ refusal }: Deletion): string =>
    refusal ? `was refused (${codeOf(refusal)})` : "was accepted, and did no more than the first";
  return holds(told.map((one) => `${repeat(one)} ${outcome(one)}.`).join(" "));
}

function etagEnforced({ etag }: Evidence, { group }: Observer): Finding {
  if (!etag) return group.etag ? STOPPED : NO_ETAG;
  if (etag === "enforced") return holds("A size sent under an old ETag was refused (412).");
  return broken(
    etag === "ignored"
      ? "A size sent under an old ETag was accepted."
      : "The group had its first ETag after its size had changed.",
    `Keep to one writer, or give them all the same --journal, and set --lowering never. A late request can still overwrite a newer size, so ${REPORT}.`,
  );
}

/**
 * The gate believes this once a delete has lowered the size under a new ETag. So the dangerous cloud
 * is one whose ETag changes with a delete, but not with every change of the size.
 */
function etagFollowsSize({ deletion }: Evidence, { group, sizesUnderOneEtag }: Observer): Finding {
  if (!group.etag) return NO_ETAG;
  if (!deletion) return STOPPED;
  const { size, etagChanged, etagChangedFirst } = deletion;
  const lowered = size < LARGEST_SIZE;
  const seen = lowered
    ? `A delete took the size from ${LARGEST_SIZE} to ${size} under ${etagChanged ? "a new" : "the same"} ETag.`
    : "A delete did not lower the size.";
  const advice = `An increase may be sent while deletes run, and could remove a VM if one of them fails. No setting mends this. Let deletes end before an increase (--wait), and ${REPORT}.`;
  const neverBelieved =
    "the ETag is not taken as proof of the size, so an increase waits for running deletes";
  if (lowered && !etagChanged) return broken(seen, advice, neverBelieved);
  if (sizesUnderOneEtag) {
    const both = `Reads showed sizes of ${sizesUnderOneEtag.join(" and ")} under one ETag.`;
    return broken(`${seen} ${both}`, advice, !lowered && neverBelieved);
  }
  if (!lowered) return untested(seen);
  const cause = etagChangedFirst
    ? "The ETag changed when the delete was accepted, and again with the size."
    : "The two changed together, so the ETag may follow the request and not the size.";
  return holds(
    `${seen} ${cause} The trial cannot provoke a failed delete that gives its place back.`,
  );
}

function writesWhileBusy({ client, writes }: Observer, { busy }: Writer): Finding {
  if (busy) {
    return broken(
      `A ${busy.what} was refused while the group was busy (${codeOf(busy.refusal)}).`,
      `The driver does not know this refusal, so such writes fail and do not wait. Use --wait between commands, and ${REPORT}.`,
      isBusy(client.driver, busy.refusal, false) &&
        "a write to a busy group already waits its turn",
    );
  }
  const overlapped = writes.filter((write) => write.overlapped);
  if (overlapped.length === 0) {
    return writes.length < 2 ? STOPPED : untested("No write was seen to overlap another.");
  }
  const types = [...new Set(overlapped.map(({ type }) => `a ${type}`))].join(" and during ");
  const cancels = overlapped.some(({ outcome }) => outcome.status === "superseded");
  return holds(`A write was accepted during ${types}${cancels ? ", and cancelled it" : ""}.`);
}

/** The other half of the settling time is for the deadline of a write, and for its request. */
function readLag({ lag, client }: Observer): Finding {
  const measured = lag.measured();
  const [slowest] = measured;
  if (!slowest) return STOPPED;
  const { settleTimeMs } = client.settings;
  const { what, missedMs } = slowest;
  const seen =
    missedMs === undefined
      ? "The first read after each change showed it."
      : `A read did not show ${what} ${seconds(missedMs)} after it.`;
  const limit = `A --settle-time of ${seconds(settleTimeMs)} allows for ${seconds(settleTimeMs / 2)}.`;
  if (missedMs !== undefined && missedMs > settleTimeMs / 2) {
    const enough = Math.ceil((4 * Math.max(missedMs, lag.mostMs)) / 1000);
    return broken(`${seen} ${limit}`, `Set --settle-time to ${enough}s or more.`);
  }
  return measured.every(({ shown }) => shown) ? holds(`${seen} ${limit}`) : STOPPED;
}

function seconds(ms: number): string {
  return `${Number((ms / 1000).toFixed(2))} s`;
}

function codeOf({ status, cloudCode, code }: NodeGroupsError): string {
  return [status, cloudCode ?? code].filter(Boolean).join(" ");
}
