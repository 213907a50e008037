import type { Machine } from "../model/machine.js";
import { GIB, MIB, type Sku } from "./skus.js";

// What the operating system has of a VM's size. Each estimate errs low.

/** A profile can hold a VM to fewer vCPUs than its size has, or to one thread for each core. */
export function guestCpus({ cpu, threadsPerCore }: Sku, machine: Machine): number {
  const threads = Math.min(threadsPerCore, machine.threadsPerCore ?? threadsPerCore);
  return Math.min(cpu, machine.vCpus ?? Math.ceil((cpu * threads) / threadsPerCore));
}

/** Firmware and the kernel keep a part: AKS nodes of 8 to 220 GiB report 1.7% to 3.1% less. */
export function guestMemoryBytes({ memoryBytes }: Sku): number {
  const unseen = Math.min(memoryBytes / 4, 0.04 * memoryBytes + 256 * MIB);
  return Math.floor((memoryBytes - unseen) / MIB) * MIB;
}

/** Less the boot partitions and the file system's own tables: a 128 GiB disk shows 123.9. */
export function guestDiskBytes({ osDiskGb, ungrownGb }: Machine): number | undefined {
  if (!osDiskGb) return undefined;
  const gb = Math.min(osDiskGb, ungrownGb ?? osDiskGb);
  return Math.max(0, Math.floor(((0.96 * gb - 1) * GIB) / MIB)) * MIB;
}
