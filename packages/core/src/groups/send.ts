import { randomUUID } from "node:crypto";
import { amend, hasCode } from "../calls/failures.js";
import type { Member, Operation } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import * as gates from "../gate/gate.js";
import { finder } from "../gate/state.js";
import { acceptCreation, acceptResize, type Resize } from "../ledger/accept.js";
import { awaited } from "../ledger/ledger.js";
import { amendAll } from "../ledger/placeholders.js";
import { plural } from "../parse/text.js";
import type { Sighting } from "./absorb.js";
import { pass } from "./pass.js";
import type { Turn } from "./queue.js";
import type { GroupState } from "./state.js";

// The three writes. With no turn it is a dry run, and each is only announced.

export async function sendResize(
  state: GroupState,
  resize: Resize,
  turn: Turn | undefined,
): Promise<void> {
  const { link, definition, gate } = state;
  const { size } = resize;
  const description = `set the size of ${state.id} from ${gate.read.size} to ${size}`;
  if (turn) {
    const token = randomUUID();
    const recorded = gates.resize(gate, size, link.clock());
    const to = { size, etag: gates.etagFor(gate), token };
    // A size that a read may have shown anyway is no sign of this write.
    const telling = size !== gate.read.size && gate.sent.every((one) => one.size !== size);
    await pass<Operation>(state, turn, {
      what: description,
      recorded,
      send: (call) => link.driver.setSize(definition, to, call),
      resendable: gates.mayResend(recorded ?? gate, definition.retryTokens === true),
      async effect() {
        const read = telling ? await state.readFresh(turn.signal) : undefined;
        return read?.reading.group.size === size ? {} : undefined;
      },
      book: (operation) => acceptResize(state, resize, requestName(token), operation),
    });
  }
  link.announce({ group: state.id, action: "set-size", size, description }, !turn);
}

/** The new VM takes the place of one deferred node of `request`, if that has any. */
export async function sendCreation(
  state: GroupState,
  request: string,
  turn: Turn | undefined,
): Promise<void> {
  const { link, definition, gate, match } = state;
  const description = `create a VM in ${state.id}`;
  let instances: string[] | undefined;
  const create = creator(state);
  if (turn) {
    const token = randomUUID();
    const { member } = await pass(state, turn, {
      what: description,
      recorded: gates.create(gate, match.max, link.clock()),
      // Only the driver knows the VM's name, so the resend is how to look for it.
      send: (call, resend) => create(definition, { token, resend }, call),
      resendable: true,
      book(operation) {
        if (!operation) return state.ledger;
        const met = awaited(state.ledger).filter((one) => one.request === request);
        const ledger = amendAll(state.ledger, met.slice(0, 1));
        return acceptCreation(ledger, requestName(token), operation, link.clock());
      },
    });
    instances = [member.id];
  }
  link.announce({ group: state.id, action: "create", instances, description }, !turn);
}

type Create = NonNullable<GroupState["link"]["driver"]["create"]>;

/** Throws unless the group grows by creating VMs. */
export function creator({ link: { driver }, definition, id }: GroupState): Create {
  if (driver.create && definition.growth === "create") return driver.create.bind(driver);
  throw new NodeGroupsError(
    "unsupported",
    `${id} cannot grow: it has no size to set, and no VM template to create from.`,
  );
}

/** Returns the members that are on their way out. After a refusal, those may be only some. */
export async function sendRemoval(
  state: GroupState,
  members: readonly Member[],
  attempts: number,
  turn: Turn | undefined,
): Promise<readonly Member[]> {
  const { link, definition, gate } = state;
  const instances = members.map(({ id }) => id);
  const description = `delete ${plural(members.length, "VM")} of ${state.id}: ${instances.join(", ")}`;
  if (turn) {
    // A token stands for one request, so only a delete of one VM is ever repeated under it later.
    const [only] = members.length === 1 && definition.retryTokens ? members : [];
    const earlier = only && finder(gate.deletes)(only);
    const token = (earlier?.phase === "open" && earlier.token) || randomUUID();
    const request = { members, token, etag: gates.etagFor(gate) };
    try {
      await pass<Operation>(state, turn, {
        what: description,
        recorded: gates.remove(gate, members, only && token, link.clock()),
        send: (call) => link.driver.remove(definition, request, call),
        resendable: definition.retryTokens === true,
        async effect() {
          const gone = goneOf(state, members, await state.readFresh(turn.signal));
          return gone.length === members.length ? {} : undefined;
        },
        book(operation = {}) {
          const removal = { serial: state.gate.counter, operation, attempts };
          return { ...state.ledger, removals: [...state.ledger.removals, removal] };
        },
      });
    } catch (error) {
      if (!hasCode(error, "not-found", "conflict") || error.status === 412) throw error;
      // Either can mean "already gone", but also no permission or a busy group. Only a read tells.
      const sighting = await state.readFresh(turn.signal).catch(() => Promise.reject(error));
      const gone = goneOf(state, members, sighting);
      state.absorb(sighting);
      if (gone.length === 0) throw stillShown(error, instances);
      return gone;
    }
  }
  link.announce({ group: state.id, action: "remove", instances, description }, !turn);
  return members;
}

function goneOf(state: GroupState, members: readonly Member[], { reading }: Sighting): Member[] {
  if (!reading.members) return [];
  // A new VM that no read has listed yet is not gone for being absent.
  const listed = finder<Member>([...state.ledger.unlisted, ...reading.members]);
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

export function requestName(token: string = randomUUID()): string {
  return token.slice(0, 8);
}
