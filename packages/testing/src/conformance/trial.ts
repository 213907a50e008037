import assert from "node:assert/strict";
import {
  createProvider,
  type ErrorCode,
  type NodeGroup,
  type NodeGroupProvider,
  type ProviderOptions,
} from "@nodegroups/core";
import { sleep } from "@nodegroups/core/internal";
import { memoryJournal } from "../memory/journal.js";
import type { ConformanceFault, ConformanceSubject } from "./types.js";

export const [MIN, SIZE, MAX] = [2, 3, 8];
/** For the cases that wait it out, in which reads do not lag. */
export const SHORT_SETTLE_MS = 50;

export interface Case {
  readonly name: string;
  readonly needs?: readonly ConformanceFault[];
  run(trial: Trial): Promise<void>;
}

/** One case's cloud and provider. The group starts with three VMs, between bounds of 2 and 8. */
export class Trial {
  readonly cloud: ConformanceSubject;
  readonly first: readonly [string, string, string];
  #provider: NodeGroupProvider | undefined;

  constructor(cloud: ConformanceSubject) {
    this.cloud = cloud;
    const vms = cloud.vms();
    assert.equal(vms.length, SIZE, "setUp must make as many VMs as it is asked for");
    this.first = [...vms] as [string, string, string];
  }

  get provider(): NodeGroupProvider {
    assert.ok(this.#provider);
    return this.#provider;
  }

  get group(): NodeGroup {
    const [group] = this.provider.nodeGroups();
    assert.ok(group, `${this.cloud.name} is not among the provider's groups`);
    return group;
  }

  /** Starts a provider that remembers nothing. */
  async restart(options: Partial<ProviderOptions> = {}): Promise<void> {
    await this.close();
    const nodes = [`${MIN}:${MAX}:${this.cloud.name}`];
    // With no journal, a cloud that has no ETags would get no size for the settling time.
    const journal = memoryJournal();
    this.#provider = createProvider({ clouds: [this.cloud.driver], nodes, journal, ...options });
    assert.deepEqual((await this.provider.refresh()).problems, []);
  }

  async close(): Promise<void> {
    await this.#provider?.close();
  }

  /** Lets the cloud end its work, and the provider see that. */
  async settle(): Promise<void> {
    await this.cloud.finish();
    await this.provider.refresh();
  }

  /** Refreshes until withdrawn capacity has gone back to the cloud, if it ever can. */
  async givenBack(): Promise<void> {
    for (let n = 0; n < 100 && this.group.control?.backlog().withdrawn?.never === false; n++) {
      await sleep(SHORT_SETTLE_MS, undefined);
      await this.settle();
    }
  }

  failed(): string[] {
    return this.group.instances().flatMap(({ id, error }) => (error ? [id] : []));
  }

  stateOf(providerID: string): string | undefined {
    const found = this.provider.resolve(providerID);
    return found.group && found.instance?.state;
  }

  /** The cloud has `size` VMs, those in `kept` among them, and the provider reports just that. */
  async endsWith(size: number, kept: readonly string[] = this.first): Promise<void> {
    await this.settle();
    const vms = this.cloud.vms();
    const gap = this.group.control?.backlog().withdrawn;
    assert.deepEqual(
      kept.filter((vm) => !vms.includes(vm)),
      [],
      "VMs were lost",
    );
    assert.deepEqual(
      {
        size: this.cloud.size() - (gap?.never ? gap.nodes : 0),
        target: this.group.targetSize(),
        instances: this.group.instances().length,
        states: vms.map((vm) => this.stateOf(vm)),
      },
      { size, target: size, instances: size, states: Array(size).fill("running") },
    );
  }
}

export function refuses(promise: Promise<unknown>, code: ErrorCode): Promise<void> {
  return assert.rejects(promise, { name: "NodeGroupsError", code });
}
