import { at, listAt, textAt } from "../engine/json.js";
import type { Vm } from "../engine/vm.js";
import { HttpError } from "../http/exchange.js";
import { type Subscription, same } from "./subscription.js";
import type { AzureSimulator } from "./types.js";

type Resource = ReturnType<AzureSimulator["resources"]>[number];

interface Part extends Omit<Resource, "attached"> {
  /** Its `deleteOption` is `Delete`. The default, `Detach`, leaves it behind. */
  readonly goesWithVm: boolean;
}

/** The NICs and disks of the VMs that clients create. */
export class Attachments {
  readonly #sub: Subscription;
  #held: (Part & { readonly vm: Vm })[] = [];

  constructor(sub: Subscription) {
    this.#sub = sub;
  }

  list(): Resource[] {
    this.#sub.cloud.advance();
    return this.#held
      .filter(({ vm, goesWithVm }) => vm.state !== "gone" || !goesWithVm)
      .map(({ id, type, vm }) => ({ id, type, attached: vm.state !== "gone" }));
  }

  /** Refuses a body that names another VM's NIC or disk; else attaches them to what `create` makes. */
  attach<T extends { readonly vm: Vm }>(
    resourceGroup: string,
    name: string,
    body: unknown,
    create: () => T,
  ): T {
    const parts = this.#parts(resourceGroup, name, at(body, "properties"));
    const holders = (id: string): Vm[] =>
      this.#held.filter((held) => same(held.id, id)).map(({ vm }) => vm);
    for (const { id, type } of parts) {
      if (holders(id).every(({ state }) => state === "gone")) continue;
      const [status, code] = type === "nic" ? [400, "NicInUse"] : [409, "ConflictingUserInput"];
      throw new HttpError(status, code, `${id} is attached to another VM.`);
    }
    const created = create();
    this.#held = this.#held.filter((held) => !parts.some(({ id }) => same(id, held.id)));
    this.#held.push(...parts.map((part) => ({ ...part, vm: created.vm })));
    return created;
  }

  /** Takes the `deleteOption` of each NIC and disk from the VM's new model. */
  update(resourceGroup: string, name: string, body: unknown): void {
    const parts = this.#parts(resourceGroup, name, at(body, "properties"));
    this.#held = this.#held.map((held) => ({
      ...held,
      ...parts.find(({ id }) => same(id, held.id)),
    }));
  }

  #parts(resourceGroup: string, vm: string, properties: unknown): Part[] {
    const nic = (value: unknown, index: number): Part => {
      const name = `${vm}-${textAt(value, "name") ?? index}`;
      const made = this.#sub.path(resourceGroup, "networkInterfaces", name, "Network");
      const goesWithVm = textAt(value, "properties.deleteOption") === "Delete";
      return { type: "nic", id: textAt(value, "id") ?? made, goesWithVm };
    };
    const disk = (type: Part["type"], value: unknown, suffix: string): Part => {
      const made = this.#sub.path(
        resourceGroup,
        "disks",
        textAt(value, "name") ?? `${vm}_${suffix}`,
      );
      const goesWithVm = textAt(value, "deleteOption") === "Delete";
      return { type, id: textAt(value, "managedDisk.id") ?? made, goesWithVm };
    };
    return [
      ...listAt(properties, "networkProfile.networkInterfaces").map(nic),
      ...listAt(properties, "networkProfile.networkInterfaceConfigurations").map(nic),
      disk("os-disk", at(properties, "storageProfile.osDisk"), "OsDisk"),
      ...listAt(properties, "storageProfile.dataDisks").map((value, index) =>
        disk("data-disk", value, `disk${index}`),
      ),
    ];
  }
}
