import type { DiscoveryReport, Logger } from "@nodegroups/core";
import { originOf, ScopeHealth, type ScopeState } from "@nodegroups/core/internal";

type Problem = DiscoveryReport["problems"][number];

/** What is wrong with each scope. A problem is logged when it starts and when it ends. */
export class Problems {
  readonly #health = new ScopeHealth();
  readonly #logger: Logger;
  /** By scope: the codes that have been logged since it was last well. */
  readonly #open = new Map<string, { cloud: string; scope: string; codes: Set<string> }>();

  constructor(logger: Logger) {
    this.#logger = logger;
  }

  get scopes(): readonly ScopeState[] {
    return [...this.#health.scopes.values()];
  }

  /** Returns the writes that failed late. */
  take(report: DiscoveryReport): readonly Problem[] {
    const late = this.#health.take(report);
    for (const problem of late) {
      const { scope, code, message } = problem;
      if (!originOf(problem)?.logged) this.#logger.warn({ scope, code }, message);
    }
    this.#log();
    return late;
  }

  failed(error: unknown): void {
    this.#health.failed(error);
    this.#log();
  }

  #log(): void {
    const { scopes } = this.#health;
    for (const [key, { cloud, scope }] of this.#open) {
      if (scopes.get(key)?.problems.length) continue;
      this.#open.delete(key);
      this.#logger.info({ cloud, scope }, `The problem with ${scope} has ended.`);
    }
    for (const [key, { cloud, scope, problems }] of scopes) {
      for (const { code, message } of problems) {
        const open = this.#open.get(key) ?? { cloud, scope, codes: new Set() };
        this.#logger[open.codes.has(code) ? "debug" : "warn"]({ cloud, scope, code }, message);
        open.codes.add(code);
        this.#open.set(key, open);
      }
    }
  }
}
