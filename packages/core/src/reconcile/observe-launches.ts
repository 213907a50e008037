// Which failure explains which missing node.
import type { InstanceError } from "../contract/provider.js";
import { type Clock, finder } from "../gate/state.js";
import { changePlaceholders, refusePlaceholders } from "./placeholders.js";
import type { Launch, Placeholder, State } from "./state.js";
import { placed, withStatus } from "./view.js";

/** Takes in a launch that has ended, with the error if it failed. */
export function launchEnded(
  before: State,
  launch: Launch,
  error: InstanceError | undefined,
  clock: Clock,
): State {
  const launches = before.launches.filter((other) => other !== launch);
  const state = { ...before, launches, lastError: error ?? before.lastError };
  const until = clock.now + clock.settleMs;
  const { key } = launch;
  if (key === undefined) {
    const { size, sent } = state.gate;
    // A cloud that takes back the size of a failed scale-up must not hide the failure.
    const undone = size < (sent.at(-1)?.size ?? Number.POSITIVE_INFINITY);
    const next = { ...state, failedResize: error && { error, undone, until } };
    if (!error) return next;
    // Whether they had a place no longer matters: a node that has failed is not sent again.
    const tried = (status: Placeholder["status"]): readonly Placeholder[] =>
      withStatus(state, status).filter(
        (one) => one.unsure && launch.requests.includes(one.request),
      );
    const failed = changePlaceholders(next, tried("sent"), { unsure: false });
    return refusePlaceholders(failed, tried("queued"), error, clock);
  }
  const others = state.unlisted.filter((vm) => vm.key !== key);
  const unlisted = state.unlisted.find((vm) => vm.key === key);
  if (!error) return unlisted ? { ...state, unlisted: [...others, { ...unlisted, until }] } : state;
  const vanished = state.departed.some((gone) => gone.key === key && gone.cause !== "delete");
  const node = finder(state.delivered)({ key })?.placeholder;
  if (!node || (!unlisted && !vanished)) return state;
  const placeholders = [...state.placeholders, { ...node, key }];
  return refusePlaceholders({ ...state, unlisted: others, placeholders }, [node], error, clock);
}

/** Gives each placeholder the failure that explains it, ours before the reading's. */
export function blame(state: State): State {
  let { placeholders } = state;
  const isPlaced = ({ status }: Placeholder): boolean =>
    status !== "queued" && status !== "refused";
  if (state.failedResize) {
    // A resize is an attempt at the whole shortfall, and VMs listed as creating may vanish later.
    const { error } = state.failedResize;
    const running = new Set(state.launches.flatMap(({ requests }) => requests));
    placeholders = placeholders.map((one) =>
      isPlaced(one) && !running.has(one.request) ? { ...one, error, unsure: false } : one,
    );
  }
  const failure = currentFailure(state);
  if (failure) {
    const { error, count = Number.POSITIVE_INFINITY } = failure;
    let unexplained = count - placed({ ...state, placeholders }).filter((one) => one.error).length;
    placeholders = placeholders.map((one) =>
      isPlaced(one) && !one.error && unexplained-- > 0 ? { ...one, error, unsure: false } : one,
    );
  }
  return { ...state, placeholders, lastError: state.lastError ?? failure?.error };
}

/** The failure that the reading reports, if it can be about the present request. */
function currentFailure({ failure, resizedTo, launches, oldFailureId }: State): State["failure"] {
  if (!failure || resizedTo !== undefined) return undefined;
  if (failure.count !== undefined) return failure;
  const old = failure.id === undefined ? launches.length > 0 : failure.id === oldFailureId;
  return old ? undefined : failure;
}
