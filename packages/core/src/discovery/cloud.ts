import { createHash } from "node:crypto";
import { readError } from "../calls/failures.js";
import type { CloudClient } from "../client/cloud-client.js";
import type { Call, DriverGroup, Match, NoGroup, Scope } from "../contract/driver.js";
import type { NodeGroupsError } from "../contract/errors.js";
import { isMatch } from "../contract/names.js";
import { type Origin, withOrigin } from "../contract/origins.js";
import type { DiscoveryReport } from "../contract/provider.js";
import { LiveGroup } from "../groups/live-group.js";
import type { Problem } from "../groups/reporter.js";
import { InstanceIndex } from "./instance-index.js";
import { overdue } from "./rereads.js";
import { select } from "./select.js";

/** A group that a listing drops by mistake gets its handle and its accepted writes back. */
const KEEP_RETIRED_MS = 15 * 60_000;

type Listed = Extract<Scope<DriverGroup>, { groups: unknown }> & { groups: readonly DriverGroup[] };
type Ignored = DiscoveryReport["ignored"][number];

export interface How {
  readonly full: boolean;
  /** The caller reports the problems itself. */
  readonly quiet?: boolean | undefined;
  /** Whatever earlier writes left to send waits for the next refresh. */
  readonly passive?: boolean;
}

/** One cloud's groups, and the refresh that finds them. */
export class Cloud {
  readonly client: CloudClient;
  readonly index = new InstanceIndex();
  /** What the last refresh could not read. */
  problems: readonly Problem[] = [];
  /** Those of them that are listings, which may hide any group. */
  failedListings: readonly Problem[] = [];
  readonly #groups = new Map<string, LiveGroup>();
  /** The last good listing of each scope. */
  #scopes = new Map<string, Listed>();
  #ignored = new Map<string, Ignored>();
  #refreshedAt = 0;

  constructor(client: CloudClient) {
    this.client = client;
  }

  groups(): LiveGroup[] {
    return [...this.#groups.values()].filter((group) => group.exposed);
  }

  group(key: string): LiveGroup | undefined {
    return this.#groups.get(key);
  }

  ignored(key: string): Ignored | undefined {
    return this.#ignored.get(key);
  }

  allIgnored(): Ignored[] {
    return [...this.#ignored.values()];
  }

  /** What the last listing said about a VM. */
  placeOf(key: string): { readonly groupKey: string } | NoGroup | undefined {
    for (const { vms } of this.#scopes.values()) {
      const place = vms?.get(key);
      if (place) return place;
    }
    return undefined;
  }

  async refresh(
    { full, quiet, passive = false }: How,
    signal: AbortSignal,
  ): Promise<Omit<DiscoveryReport, "groups">> {
    const { client } = this;
    const call = client.call("read", signal);
    const watches = new Map([...this.#groups].map(([key, group]) => [key, group.watch()]));
    const listedAt = performance.now();
    // The groups' own reads share this call, and each group has holds of its own.
    call.holds = client.holds;
    const scopes = await this.#list(call, full, signal);
    call.holds = undefined;
    const problems = scopes.flatMap(({ scope, error }) =>
      error ? [this.#problem("listing", scope, error)] : [],
    );
    this.failedListings = [...problems];
    const { candidates, current } = this.#merge(scopes);
    const selection = select([...candidates.values()], client.specs, {
      complete: problems.length === 0,
      isGroup: (key) => this.#groups.get(key)?.exposed ?? false,
    });
    problems.push(
      ...selection.problems.map(({ scope, error }) => this.#problem("setting", scope, error)),
    );

    const matches = new Map<string, Match>();
    this.#ignored = new Map();
    for (const { key, id, name } of candidates.values()) {
      const verdict = selection.verdicts.get(key);
      if (isMatch(verdict)) matches.set(key, verdict);
      else if (verdict) this.#ignored.set(key, { id, name, cloud: client.cloud, ...verdict });
    }
    this.#retireAllBut(matches);

    const now = Date.now();
    const due = new Set(overdue(this.groups(), now, this.#refreshedAt));
    this.#refreshedAt = now;
    const reads = [...matches].map(async ([key, match]): Promise<Problem[]> => {
      const listed = current.get(key);
      if (!listed) {
        const group = this.#groups.get(key);
        if (group) group.tracked.stale = true;
        return [];
      }
      const group =
        this.#groups.get(key) ??
        new LiveGroup(client, listed, match, (handle, byKey) => this.index.set(handle, byKey));
      this.#groups.set(key, group);
      const version = createHash("sha256").update(JSON.stringify(listed)).digest("base64");
      const isDue = full || due.has(group);
      if (!isDue && !group.needsRead(version)) return [];
      const untouched = watches.get(key) ?? group.watch();
      const listing = { group: listed, match, version, call, listedAt, untouched, isDue, passive };
      const error = await group.refresh(listing, signal);
      return error ? [this.#problem("group", listed.id, error)] : [];
    });
    problems.push(...(await Promise.all(reads)).flat());
    this.#forgetPlacesOfMembers();
    this.problems = problems;

    for (const { scope, code, message } of quiet ? [] : problems) {
      client.settings.logger.warn({ cloud: client.cloud, scope, code }, message);
    }
    const origin: Origin = { cloud: client.cloud, kind: "listing" };
    return {
      complete: problems.length === 0,
      ignored: this.allIgnored(),
      searched: scopes.flatMap(({ scope, groups }) => {
        const matched = groups?.filter(({ key }) => matches.has(key)).length ?? 0;
        return groups ? [withOrigin({ scope, seen: groups.length, matched }, origin)] : [];
      }),
      problems,
    };
  }

  takeProblems(): Problem[] {
    return [...this.#groups.values()].flatMap((group) => group.takeProblems());
  }

  #problem(kind: Origin["kind"], scope: string, error: NodeGroupsError): Problem {
    const { code, message, retryAfterMs } = error;
    const problem = { scope, code, message, ...(retryAfterMs !== undefined && { retryAfterMs }) };
    return withOrigin(problem, { cloud: this.client.cloud, kind });
  }

  async #list(
    call: Call,
    full: boolean,
    signal: AbortSignal,
  ): Promise<readonly Scope<DriverGroup>[]> {
    const { driver, specs, cloud } = this.client;
    if (specs.length === 0 && !driver.offline) return [];
    const scopes = await driver
      .list(specs, call, { full })
      .catch((thrown: unknown) => [{ scope: cloud, error: readError(thrown, cloud) }]);
    signal.throwIfAborted();
    return scopes;
  }

  /** What was just listed, and with it what a failed or partial listing must not take away. */
  #merge(scopes: readonly Scope<DriverGroup>[]): {
    readonly current: ReadonlyMap<string, DriverGroup>;
    readonly candidates: ReadonlyMap<string, DriverGroup>;
  } {
    const current = new Map<string, DriverGroup>();
    const next = new Map<string, Listed>();
    for (const scope of scopes) {
      if (!scope.groups) continue;
      next.set(scope.scope, scope);
      for (const group of scope.groups) {
        if (!isMatch(current.get(group.key)?.discovered)) current.set(group.key, group);
      }
    }
    const candidates = new Map(current);
    if (scopes.some(({ error }) => error)) {
      const complete = new Set(scopes.filter(({ error }) => !error).map(({ scope }) => scope));
      for (const [name, old] of this.#scopes) {
        if (complete.has(name)) continue;
        const kept = old.groups.filter(({ key }) => !current.has(key));
        for (const group of kept) candidates.set(group.key, group);
        const partial = next.get(name);
        next.set(name, { ...(partial ?? old), groups: [...(partial?.groups ?? []), ...kept] });
      }
    }
    this.#scopes = next;
    return { current, candidates };
  }

  /** The index answers for them, and a second copy of each key is a quarter of the heap. */
  #forgetPlacesOfMembers(): void {
    for (const [name, scope] of this.#scopes) {
      if (!scope.vms) continue;
      const others = [...scope.vms].filter(([key]) => !this.index.get(key));
      this.#scopes.set(name, { ...scope, vms: new Map(others) });
    }
  }

  #retireAllBut(matches: ReadonlyMap<string, Match>): void {
    const { cloud, settings } = this.client;
    for (const [key, group] of this.#groups) {
      if (matches.has(key)) continue;
      if (group.exposed) {
        const { id } = group.state;
        const reason = this.#ignored.get(key)?.reason ?? "it is no longer listed";
        settings.logger.info({ cloud, group: id }, `${id} is no longer a node group: ${reason}`);
      }
      group.retire();
      const { retiredAt = 0 } = group.tracked;
      const keep = Date.now() - retiredAt <= KEEP_RETIRED_MS || group.hasWrites;
      if (!keep) this.#groups.delete(key);
    }
  }
}
