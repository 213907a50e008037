import { messageOf } from "../calls/failures.js";
import { NodeGroupsError } from "../contract/errors.js";
import { type Origin, originOf } from "../contract/origins.js";
import type { DiscoveryReport } from "../contract/provider.js";

type Problem = DiscoveryReport["problems"][number];

/** A place that is listed, or a group or spec for as long as it has a problem. */
export interface ScopeState {
  /** Empty if the provider does not say. */
  readonly cloud: string;
  readonly scope: string;
  /** When it was last read whole, or else when we began to try, on the monotonic clock. */
  readonly readAt: number;
  readonly problems: readonly Problem[];
}

/** The scope of a refresh that threw. */
const WHOLE_REFRESH = "refresh";

/** The age and problems of each scope, over any provider's refreshes. */
export class ScopeHealth {
  readonly #startedAt = performance.now();
  #refreshedAt = this.#startedAt;
  /** By cloud: when every listing of it last succeeded. */
  readonly #listedAt = new Map<string, number>();
  #scopes = new Map<string, ScopeState>();

  /** By a key that stays the same. */
  get scopes(): ReadonlyMap<string, ScopeState> {
    return this.#scopes;
  }

  /** The age of the oldest thing known. */
  get worstAgeMs(): number {
    const times = [...this.#scopes.values()].map(({ readAt }) => readAt);
    return performance.now() - times.reduce((a, b) => Math.min(a, b), this.#refreshedAt);
  }

  /** Returns the late failures, which are events and belong to no scope's state. */
  take({ complete, searched, problems, groups }: DiscoveryReport): Problem[] {
    const now = performance.now();
    const before = this.#scopes;
    const next = new Map<string, ScopeState>();
    const late: Problem[] = [];
    const unlisted = new Set<string>();
    for (const entry of searched) {
      const [cloud, { scope }] = [originOf(entry)?.cloud ?? "", entry];
      next.set(keyOf(cloud, scope), { cloud, scope, readAt: now, problems: [] });
    }
    const unknown: Origin = { cloud: "", kind: complete ? "late" : "listing" };
    for (const problem of problems) {
      const { cloud, kind } = originOf(problem) ?? unknown;
      if (kind === "late") {
        late.push(problem);
        continue;
      }
      if (kind === "listing") unlisted.add(cloud);
      const key = keyOf(cloud, problem.scope);
      const { readAt: soFar = now, problems: others = [] } = next.get(key) ?? {};
      const lastRead = before.get(key)?.readAt ?? this.#listedAt.get(cloud) ?? this.#startedAt;
      const readAt = kind === "setting" ? soFar : lastRead;
      next.set(key, { cloud, scope: problem.scope, readAt, problems: [...others, problem] });
    }
    // A failed listing hides what lies behind it, which has not recovered for being left out.
    const current = new Set(groups.flatMap(({ id, stale }) => (stale ? [] : id)));
    for (const [key, old] of before) {
      const over = old.scope === old.cloud || old.scope === WHOLE_REFRESH || current.has(old.scope);
      if (!next.has(key) && unlisted.has(old.cloud) && !over) next.set(key, old);
    }
    for (const { cloud } of next.values()) if (!unlisted.has(cloud)) this.#listedAt.set(cloud, now);
    this.#scopes = next;
    if (complete || next.size > 0) this.#refreshedAt = now;
    return late;
  }

  /** For a refresh that threw. */
  failed(error: unknown): void {
    const scope = WHOLE_REFRESH;
    const code = error instanceof NodeGroupsError ? error.code : "unavailable";
    const problems = [{ scope, code, message: messageOf(error) }];
    const state = { cloud: "", scope, readAt: this.#refreshedAt, problems };
    this.#scopes = new Map(this.#scopes).set(keyOf("", scope), state);
  }
}

function keyOf(cloud: string, scope: string): string {
  return `${cloud} ${scope}`;
}
