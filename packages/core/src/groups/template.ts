import { abortable } from "../calls/abort.js";
import { Cache } from "../calls/cache.js";
import { hasCode } from "../calls/failures.js";
import { answersTo } from "../contract/names.js";
import type { NodeTemplate } from "../contract/provider.js";
import { buildTemplate } from "../templates/build.js";
import { applyOverride } from "../templates/override.js";
import type { TrackedGroup } from "./tracked-group.js";

const KEEP_MS = 10 * 60_000;

/** A group's node template, kept until the group's definition changes. */
export class GroupTemplate {
  readonly #group: TrackedGroup;
  readonly #cache = new Cache<NodeTemplate>(KEEP_MS);
  #version = "";

  constructor(group: TrackedGroup) {
    this.#group = group;
  }

  async get(caller: AbortSignal | undefined): Promise<NodeTemplate> {
    const { client } = this.#group;
    const { definition } = this.#group.state;
    const version = JSON.stringify({ ...definition, size: undefined, etag: undefined });
    if (version !== this.#version) this.#cache.clear();
    this.#version = version;
    const template = await client.run(caller, (signal) =>
      abortable(
        this.#cache.get("template", () => this.#load(signal)),
        signal,
      ),
    );
    return structuredClone(template);
  }

  async #load(signal: AbortSignal): Promise<NodeTemplate> {
    const { client } = this.#group;
    const { definition } = this.#group.state;
    const override = Object.entries(client.settings.templateOverrides).find(([name]) =>
      answersTo(definition, name),
    )?.[1];
    let base: NodeTemplate;
    try {
      base = await client.holds.heed(`template ${definition.id}`, () =>
        client.read("read", signal, (call) => client.driver.template(definition, call)),
      );
    } catch (error) {
      // An override can stand in for a machine size that the cloud does not describe.
      const passing = signal.aborted || hasCode(error, "unavailable", "throttled");
      if (passing || !override?.capacity?.cpu || !override.capacity.memory) throw error;
      const { name, instanceType } = definition;
      base = buildTemplate({ name, instanceType, cpu: 0, memoryBytes: 0 });
    }
    return override ? applyOverride(base, override) : base;
  }
}
