import {
  type CallOptions,
  type DiscoveryReport,
  type Journal,
  NodeGroupsError,
  type Provider,
} from "@nodegroups/core";
import { messageOf, printable, withOrigin } from "@nodegroups/core/internal";

/** A record of no group, which shows whether saves work again. */
const PROBE = "probe";

/**
 * No write is sent while the journal fails, though every read succeeds. So that the server does not
 * look healthy then, each refresh reports it as a problem, and tries it again.
 */
export class JournalHealth {
  /** Give this one to the provider. */
  readonly journal: Journal;
  #problem: DiscoveryReport["problems"][number] | undefined;
  #probing: Promise<void> | undefined;

  constructor(journal: Journal) {
    this.journal = {
      load: (name, call) => this.#watch(journal.load(name, call), call),
      save: (name, text, previous, call) =>
        this.#watch(journal.save(name, text, previous, call), call),
    };
  }

  observe(provider: Provider): Provider {
    return {
      ...provider,
      refresh: async (call) => {
        // Not awaited: the groups must be read while the API server hangs.
        if (this.#problem) this.#probing ??= this.#probe();
        const report = await provider.refresh(call);
        if (!this.#problem) return report;
        return { ...report, problems: [...report.problems, this.#problem] };
      },
    };
  }

  async #watch<T>(work: Promise<T>, call: CallOptions | undefined): Promise<T> {
    try {
      return await work;
    } catch (error) {
      if (error === call?.signal?.reason) throw error;
      const code = error instanceof NodeGroupsError ? error.code : "unavailable";
      const message = printable(`The journal fails, so no write can be sent: ${messageOf(error)}`);
      const problem = { scope: "journal", code, message };
      this.#problem = withOrigin(problem, { cloud: "", kind: "setting" });
      throw error;
    }
  }

  async #probe(): Promise<void> {
    const { load, save } = this.journal;
    try {
      if (await save(PROBE, new Date().toISOString(), await load(PROBE))) this.#problem = undefined;
    } catch {
      // It is the problem now.
    } finally {
      this.#probing = undefined;
    }
  }
}
