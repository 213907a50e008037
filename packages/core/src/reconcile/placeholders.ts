import type { InstanceError } from "../contract/provider.js";
import type { Clock } from "../gate/state.js";
import { placeholderId } from "./placeholder-ids.js";
import type { Placeholder, State } from "./state.js";

/** How long a failure that left nothing in the cloud is shown, unless it is withdrawn. */
const SHOW_REFUSAL_MS = 15 * 60_000;

export function addPlaceholders(state: State, count: number, like: Omit<Placeholder, "id">): State {
  const added = Array.from({ length: count }, (_, index) => ({
    ...like,
    id: placeholderId(state, like.request, index + 1),
  }));
  return { ...state, placeholders: [...state.placeholders, ...added] };
}

export function changePlaceholders(
  state: State,
  chosen: readonly Placeholder[],
  changes: Partial<Placeholder>,
): State {
  const ids = new Set(chosen.map(({ id }) => id));
  const placeholders = state.placeholders.map((one) =>
    ids.has(one.id) ? { ...one, ...changes } : one,
  );
  return { ...state, placeholders };
}

export function dropPlaceholders(state: State, chosen: readonly Placeholder[]): State {
  const ids = new Set(chosen.map(({ id }) => id));
  return { ...state, placeholders: state.placeholders.filter(({ id }) => !ids.has(id)) };
}

/** Shows these as failed, with no place in the cloud's size. */
export function refusePlaceholders(
  state: State,
  chosen: readonly Placeholder[],
  error: InstanceError,
  { now }: Clock,
): State {
  const until = now + SHOW_REFUSAL_MS;
  return changePlaceholders(state, chosen, { status: "refused", unsure: false, error, until });
}
