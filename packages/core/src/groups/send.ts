// The one way to the cloud for a group's writes: pass the gate, save, send, and record the reply.
import { randomUUID } from "node:crypto";
import { amend, hasCode } from "../calls/failures.js";
import type { WriteEvent } from "../client/cloud-client.js";
import { Replan, type Sender } from "../client/write.js";
import type { Call, Member, Operation } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import * as gates from "../gate/gate.js";
import { park, start } from "../gate/parking.js";
import { finder, type Gate, type Vm } from "../gate/state.js";
import { etagFor } from "../gate/terms.js";
import { plural } from "../parse/text.js";
import { acceptCreation, acceptRemoval, acceptResize } from "../reconcile/accept.js";
import type { Observation } from "../reconcile/observe.js";
import { acceptPark, acceptStart } from "../reconcile/parking.js";
import { dropVms, findRequest } from "../reconcile/requests.js";
import type { Delete, Request, State } from "../reconcile/state.js";
import type { Creation, Park, Removal, Resize, Start, Write } from "../reconcile/steps.js";
import type { TrackedGroup } from "./tracked-group.js";

type Reply = Operation & { readonly member?: Member };

export interface Sending {
  readonly group: TrackedGroup;
  readonly request: Request;
  /** The VMs that the request's caller named. */
  readonly named: readonly Vm[];
  readonly sender: Sender;
  readFresh(): Promise<Observation>;
}

/** What differs between the kinds of write. */
interface Attempt {
  /** The gate with this write recorded, or undefined if the gate refused it. */
  readonly recorded: Gate | undefined;
  send(call: Call, isResend: boolean): Promise<Reply>;
  /** The cloud would not do it twice. */
  readonly resendable: boolean;
  /** Looks for the effect of a write whose reply was lost. Finding none proves nothing. */
  hasLanded?(): Promise<boolean>;
  /** The state once the cloud has accepted it, or with no reply once that is in doubt. */
  accept(state: State, reply: Reply | undefined): State;
}

export async function send(write: Write, sending: Sending): Promise<void> {
  const { group } = sending;
  const event = describe(group.state, write);
  const reply =
    write.kind === "delete"
      ? await sendRemoval(write, event, sending)
      : await sendThroughGate(attemptOf(write, sending), event, sending);
  if (!reply) return;
  group.client.announce({ ...event, ...(reply.member && { instances: [reply.member.id] }) }, false);
  group.reporter.record({ what: event.description, requestId: reply.requestId });
}

function attemptOf(write: Exclude<Write, Removal>, sending: Sending): Attempt {
  if (write.kind === "resize") return resize(write, sending);
  return write.kind === "create" ? creation(write, sending) : powerChange(write, sending);
}

export function describe({ id: group, gate }: State, write: Write): WriteEvent {
  if (write.kind === "create") {
    return { group, action: "create", description: `create a VM in ${group}` };
  }
  if (write.kind === "resize") {
    const description = `set the size of ${group} from ${gate.read.size} to ${write.size}`;
    return { group, action: "set-size", size: write.size, description };
  }
  if (write.kind !== "delete") {
    const { kind, member } = write;
    const description = `${kind === "park" ? "park" : "start the parked VM"} ${member.id}`;
    return { group, action: kind, instances: [member.id], description };
  }
  const instances = write.members.map(({ id }) => id);
  const description = `delete ${plural(instances.length, "VM")} of ${group}: ${instances.join(", ")}`;
  return { group, action: "remove", instances, description };
}

async function sendThroughGate(
  attempt: Attempt,
  event: WriteEvent,
  { group, sender }: Sending,
): Promise<Reply> {
  const { recorded } = attempt;
  const before = group.state.gate;
  if (!recorded) throw new Replan("the gate does not allow it yet");
  if (!(await group.saveGate(recorded))) throw new Replan("another writer got there first");

  const sendCopy = (isResend: boolean): Promise<Reply> =>
    sender.send((call) => attempt.send(call, isResend));
  const accept = (reply: Reply, resent: boolean): Reply => {
    const facts = { newEtag: reply.etag, key: reply.member?.key, polled: !!reply.poll, resent };
    const gate = gates.accepted(group.state.gate, facts, group.client.clock());
    group.update(attempt.accept({ ...group.state, gate }, reply));
    sender.inDoubt = false;
    return reply;
  };
  try {
    return accept(await sendCopy(false), false);
  } catch (error) {
    if (!sender.inDoubt || !(error instanceof NodeGroupsError)) {
      group.update({ ...group.state, gate: gates.refused(group.state.gate, before) });
      throw error;
    }
    // Such a 5xx says why, which matters more to the caller than that it may have landed.
    if (!hasCode(error, "outcome-unknown", "unavailable")) throw error;
    const look = async (): Promise<Reply | undefined> =>
      (await attempt.hasLanded?.().catch(() => false)) ? {} : undefined;
    const reply =
      (await look()) ?? (attempt.resendable ? await sendCopy(true).catch(look) : undefined);
    if (reply) return accept(reply, true);
    sender.inDoubt = true;
    group.update(attempt.accept(group.state, undefined));
    const advice = `The request to ${event.description} may or may not have taken effect; refresh to see.`;
    throw amend(error, { code: "outcome-unknown", message: `${error.message} ${advice}` });
  }
}

function resize(write: Resize, { group, request, readFresh }: Sending): Attempt {
  const { client } = group;
  const { definition, gate } = group.state;
  const { size } = write;
  const recorded = gates.resize(gate, size, client.clock());
  const to = { size, etag: etagFor(gate), token: randomUUID() };
  // A read of this size proves that the write landed only if nothing else could have set it.
  const isProof = size !== gate.read.size && gate.sent.every((one) => one.size !== size);
  return {
    recorded,
    send: (call) => client.driver.setSize(definition, to, call),
    resendable: gates.mayResend(recorded ?? gate, definition.retryTokens === true),
    hasLanded: async () => isProof && (await readFresh()).reading.group.size === size,
    accept: (state, reply) => acceptResize(state, request, write, reply, client.clock()),
  };
}

function creation(write: Creation, { group }: Sending): Attempt {
  const { client } = group;
  const { driver } = client;
  const { definition, gate } = group.state;
  const token = randomUUID();
  return {
    recorded: gates.create(gate, write.max, client.clock()),
    async send(call, resend) {
      if (driver.create) return driver.create(definition, { token, resend }, call);
      throw new NodeGroupsError("unsupported", `The ${driver.cloud} driver cannot create VMs.`);
    },
    // Only the driver knows the VM's name, so the resend is how to look for it.
    resendable: true,
    accept: (state, reply) =>
      reply?.member
        ? acceptCreation(state, write, { ...reply, member: reply.member }, client.clock())
        : state,
  };
}

function powerChange(write: Park | Start, { group, request, named }: Sending): Attempt {
  const { client } = group;
  const { driver } = client;
  const { definition, gate } = group.state;
  const { member } = write;
  const parks = write.kind === "park";
  return {
    recorded: parks
      ? park(gate, member, named, client.clock())
      : start(gate, member, client.clock()),
    async send(call) {
      const operation = await driver[parks ? "deallocate" : "start"]?.(definition, member, call);
      if (operation) return operation;
      throw new NodeGroupsError("unsupported", `The ${driver.cloud} driver does not park VMs.`);
    },
    resendable: true,
    accept: (state, reply) =>
      parks ? acceptPark(state, request, write, reply) : acceptStart(state, write, reply),
  };
}

function removal(write: Removal, { group, request, named, readFresh }: Sending): Attempt {
  const { client } = group;
  const { definition, gate, id } = group.state;
  const { members } = write;
  // A token stands for one request, so only a delete of one VM is ever repeated under it later.
  const [only] = members.length === 1 && definition.retryTokens ? members : [];
  const earlier = only && finder(gate.deletes)(only);
  const token = (earlier?.phase === "unknown" && earlier.token) || randomUUID();
  const asked = { vms: members, named, token: only && token };
  if (!gates.allNamed(gate, asked)) {
    const message = `A delete in ${id} listed a VM that nobody named, so it was not sent. This is a fault in nodegroups.`;
    throw new NodeGroupsError("not-a-member", message);
  }
  return {
    recorded: gates.remove(gate, asked, client.clock()),
    send: (call) => client.driver.remove(definition, { members, token, etag: etagFor(gate) }, call),
    resendable: definition.retryTokens === true,
    hasLanded: async () =>
      goneOf(group.state, members, await readFresh()).length === members.length,
    accept: (state, reply) => acceptRemoval(state, request as Delete, write, reply),
  };
}

/** Undefined if the cloud refused it because some of the VMs had gone already. */
async function sendRemoval(
  write: Removal,
  event: WriteEvent,
  sending: Sending,
): Promise<Reply | undefined> {
  const { group, readFresh } = sending;
  try {
    return await sendThroughGate(removal(write, sending), event, sending);
  } catch (error) {
    if (!hasCode(error, "not-found", "conflict") || error.status === 412) throw error;
    // Either can mean "already gone", but also no permission or a busy group. Only a read tells.
    const observation = await readFresh().catch(() => Promise.reject(error));
    const gone = goneOf(group.state, write.members, observation);
    group.observe(observation);
    if (gone.length === 0) throw stillShown(error, event.instances ?? []);
    const request = findRequest(group.state, sending.request.id) as Delete | undefined;
    if (request) group.update(dropVms(group.state, request, gone, true));
    return undefined;
  }
}

function goneOf(state: State, members: readonly Member[], { reading }: Observation): Member[] {
  if (!reading.members) return [];
  // A new VM that no read has listed yet is not gone for being absent.
  const listed = finder<Member>([...state.unlisted, ...reading.members]);
  return members.filter((member) => (listed(member)?.state ?? "deleting") === "deleting");
}

function stillShown(error: NodeGroupsError, instances: readonly string[]): NodeGroupsError {
  const cause =
    error.code === "not-found"
      ? "so either the permission to delete it is missing, or it no longer exists and reads lag"
      : "so try again when the group is less busy";
  const message = `${error.message} A fresh read still shows ${instances.join(", ")}, ${cause}.`;
  return amend(error, { message });
}
