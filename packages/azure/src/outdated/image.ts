import type { OutdatedReason } from "@nodegroups/core";
import { at, textAt } from "../model/json.js";

export interface Image {
  /** `publisher:offer:sku`, or a resource id without its version. */
  readonly name: string;
  /** Undefined for `latest`, and for an image that has no versions. */
  readonly pinned: string | undefined;
  /** The version that a VM was built from. */
  readonly built: string | undefined;
}

/** Of a VM's properties, or of a scale set's VM profile. */
export function imageOf(profile: unknown): Image | undefined {
  const reference = at(profile, "storageProfile", "imageReference");
  const text = (key: string): string | undefined => textAt(reference, key);
  const id = text("id") ?? text("sharedGalleryImageId") ?? text("communityGalleryImageId");
  const urn = [text("publisher"), text("offer"), text("sku")];
  const [name, version] = id
    ? id.split(/\/versions\/(?=[^/]+$)/i)
    : [urn.every(Boolean) ? urn.join(":") : undefined, text("version")];
  if (!name) return undefined;
  const pinned = version?.toLowerCase() === "latest" ? undefined : version;
  return { name, pinned, built: text("exactVersion") ?? pinned };
}

const sameName = (a: Image, b: Image): boolean => a.name.toLowerCase() === b.name.toLowerCase();

/** By their numbers, so that 1.0.10 follows 1.0.9. */
const compareVersions = (a: string, b: string): number =>
  a.localeCompare(b, "en", { numeric: true });

/**
 * What a new VM would be built from. For `latest`, that is the highest version that it has given
 * any of these VMs, which takes no further call or right.
 */
export function resolved(wanted: Image, vms: readonly (Image | undefined)[]): Image {
  const given = vms.flatMap((vm) => (vm && !vm.pinned && sameName(vm, wanted) && vm.built) || []);
  return { ...wanted, built: wanted.pinned ?? given.sort(compareVersions).at(-1) };
}

export function imageReason(has: Image, wants: Image): OutdatedReason | undefined {
  if (!sameName(has, wants)) return { what: "image", has: spelt(has), wants: spelt(wants) };
  if (!has.built || !wants.built || compareVersions(has.built, wants.built) === 0) return undefined;
  // A VM pinned to a version that `latest` has not been seen to give may be the newest of all.
  if (!wants.pinned && compareVersions(has.built, wants.built) > 0) return undefined;
  return { what: "image", has: spelt(has), wants: spelt(wants) };
}

function spelt({ name, built }: Image): string {
  if (!built) return name;
  return name.startsWith("/") ? `${name}/versions/${built}` : `${name}:${built}`;
}
