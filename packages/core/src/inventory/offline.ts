import type { CloudDriver } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";

/** A parsed file of what a cloud's own CLI printed. */
export interface InventoryDocument {
  /** What messages call it. */
  readonly name: string;
  readonly document: unknown;
}

async function refuseWrite(): Promise<never> {
  throw new NodeGroupsError("read-only", "An inventory is a file, so it takes no writes.");
}

/** The part of a driver that is the same for every inventory. */
export const OFFLINE: Pick<CloudDriver, "offline" | "status" | "setSize" | "remove" | "powerOff"> =
  {
    offline: true,
    async status() {
      throw new NodeGroupsError("unsupported", "An inventory cannot tell a VM's present state.");
    },
    setSize: refuseWrite,
    remove: refuseWrite,
    powerOff: refuseWrite,
  };
