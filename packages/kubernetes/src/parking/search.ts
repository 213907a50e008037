import { setImmediate as nextTurn } from "node:timers/promises";
import type { CallOptions, ParkingVm } from "@nodegroups/core";
import { abortable } from "@nodegroups/core/internal";
import type { Client } from "../api/client.js";
import type { Node } from "../api/objects.js";

interface Listing {
  readonly found: Map<ParkingVm, Node[]>;
  readonly done: Promise<void>;
}

/** Finds VMs' Nodes. Those that are asked for together share one listing, which starts after that. */
export class NodeSearch {
  readonly #client: Client;
  #next: Listing | undefined;

  constructor(client: Client) {
    this.#client = client;
  }

  async nodesOf(vm: ParkingVm, { signal }: CallOptions): Promise<readonly Node[]> {
    signal?.throwIfAborted();
    this.#next ??= this.#listSoon();
    const { found, done } = this.#next;
    found.set(vm, []);
    await abortable(done, signal);
    return found.get(vm) ?? [];
  }

  #listSoon(): Listing {
    const found = new Map<ParkingVm, Node[]>();
    const done = nextTurn().then(async () => {
      this.#next = undefined;
      await this.#client.each<Node>("/api/v1/nodes", {}, (node) => {
        for (const [vm, nodes] of found) if (vm.isNode(node)) nodes.push(node);
      });
    });
    return { found, done };
  }
}
