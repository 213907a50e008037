import { isRecord } from "@nodegroups/core/internal";
import { at, propertiesOf, textAt } from "../model/json.js";
import { LINKED_RIGHTS } from "./rights.js";

/** A resource that a new VM links to, and the action that a scale-up needs on it. */
export interface Link {
  readonly id: string;
  readonly action: string;
}

const RESOURCE =
  /^\/subscriptions\/[^/]+\/resourceGroups\/[^/]+\/providers\/([^/]+)((?:\/[^/]+\/[^/]+)+)$/i;
const DEEPEST = 16;

function linkTo(id: string): Link[] {
  const [, provider, rest] = RESOURCE.exec(id) ?? [];
  if (!rest || /\/\.\.?(\/|$)/.test(id)) return [];
  const types = rest.split("/").filter((_, index) => index % 2 === 1);
  // An image with no version stands for its latest.
  const wanted = [provider, ...types]
    .join("/")
    .toLowerCase()
    .replace(/\/galleries\/images$/, "$&/versions");
  return Object.entries(LINKED_RIGHTS)
    .filter(([type]) => type.toLowerCase() === wanted)
    .map(([type, verb]) => ({ id, action: `${type}/${verb}` }));
}

function idsIn(value: unknown, depth = 0): string[] {
  if (depth > DEEPEST || typeof value !== "object" || value === null) return [];
  const nested = Object.values(value).flatMap((child) => idsIn(child, depth + 1));
  return [textAt(value, "id") ?? [], nested].flat();
}

/** Of a scale set or a VM. */
export function linksOf(body: unknown): Link[] {
  const profile = at(propertiesOf(body), "virtualMachineProfile") ?? propertiesOf(body);
  const identities = at(body, "identity", "userAssignedIdentities");
  return [
    ...idsIn(at(profile, "networkProfile")),
    ...idsIn(at(profile, "storageProfile", "imageReference")),
    ...(isRecord(identities) ? Object.keys(identities) : []),
  ].flatMap(linkTo);
}
