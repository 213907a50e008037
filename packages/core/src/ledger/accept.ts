import type { Member, Operation } from "../contract/driver.js";
import type { InstanceError } from "../contract/provider.js";
import { leaving } from "../gate/gate.js";
import type { Clock, Vm } from "../gate/state.js";
import { type Books, type Ledger, type Placeholder, places } from "./ledger.js";
import { add, amendAll } from "./placeholders.js";

/** How long a failure that left nothing in the cloud is shown, unless it is withdrawn. */
const SHOW_REFUSAL_MS = 15 * 60_000;

/** A size write, and what it means for the group's requests. */
export interface Resize {
  readonly size: number;
  /** How many nodes it newly asks for, besides the deferred ones that it `covers`. */
  readonly adds: number;
  readonly covers: readonly Placeholder[];
  /** The withdrawn placeholders that it does away with. */
  readonly drops: readonly Placeholder[];
}

/** With no `operation` the reply was lost, and the deferred nodes are asked for again if need be. */
export function acceptResize(
  books: Books,
  { size, adds, covers, drops }: Resize,
  request: string,
  operation: Operation | undefined,
): Ledger {
  const ledger = amendAll(books.ledger, covers, { held: true });
  if (!operation) return { ...ledger, owed: ledger.owed || covers.length > 0 };
  const grows = adds + covers.length > 0 || size > books.gate.size;
  // A lower size that still leaves a shortfall has the cloud try for it again.
  const followed = (grows || size > places(books)) && operation.poll !== undefined;
  const requests = new Set([request, ...covers.map((one) => one.request)]);
  const launch = { serial: books.gate.sent.at(-1)?.serial, operation };
  const launches = followed ? [...requests].map((name) => ({ request: name, ...launch })) : [];
  return {
    ...add(amendAll(ledger, drops), adds, { request, held: true }),
    resizedTo: size,
    owed: grows && leaving(books.gate).length > 0,
    launches: [...ledger.launches, ...launches],
    failedResize: grows ? undefined : ledger.failedResize,
    oldFailureId: grows ? (ledger.failure?.id ?? ledger.oldFailureId) : ledger.oldFailureId,
  };
}

export function acceptCreation(
  ledger: Ledger,
  request: string,
  operation: Operation & { readonly member: Member },
  { now, settleMs }: Clock,
): Ledger {
  const { member } = operation;
  const launch = { request, operation, key: member.key };
  return {
    ...ledger,
    unlisted: [...ledger.unlisted, { ...member, state: "creating", until: now + settleMs }],
    launches: operation.poll ? [...ledger.launches, launch] : ledger.launches,
  };
}

/** Shows these as failed, with no place in the cloud's size. */
export function refuse(
  ledger: Ledger,
  chosen: readonly Placeholder[],
  error: InstanceError,
  { now }: Clock,
): Ledger {
  return amendAll(ledger, chosen, { error, held: false, until: now + SHOW_REFUSAL_MS });
}

export interface Withdrawal {
  readonly placeholders: readonly Placeholder[];
  readonly vms: readonly Vm[];
}

/** Drops the reported target. The cloud's size follows when that is safe. */
export function withdraw(ledger: Ledger, { placeholders, vms }: Withdrawal): Ledger {
  const marked = amendAll(ledger, placeholders, { withdrawn: true });
  return {
    ...marked,
    placeholders: marked.placeholders.filter((one) => one.held || !one.withdrawn),
    writtenOff: [...ledger.writtenOff, ...vms],
  };
}

/** Leaves only what the cloud has accepted. The next read finds any shortfall again. */
export function forgetWishes(ledger: Ledger): Ledger {
  const placeholders = ledger.placeholders.filter((one) => one.held && !one.withdrawn);
  return { ...ledger, placeholders, writtenOff: [], owed: false };
}

export function acceptPowerOff(ledger: Ledger, key: string, clock: Clock): Ledger {
  return { ...ledger, stopping: [...ledger.stopping, { key, until: clock.now + clock.settleMs }] };
}
