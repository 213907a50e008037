import { isRecord } from "@nodegroups/core/driver";
import { at, propertiesOf } from "../model/json.js";
import { LINKED_RIGHTS } from "./rights.js";

/** A resource that a new VM links to, and the action that a scale-up needs on it. */
export interface Link {
  readonly id: string;
  readonly action: string;
  /** Azure is known to refuse a request that names the resource without that action. */
  readonly confirmed: boolean;
}

const RESOURCE =
  /^\/subscriptions\/[^/]+\/resourceGroups\/[^/]+\/providers\/([^/]+)((?:\/[^/]+\/[^/]+)+)$/i;
/** AKS's images are in Microsoft's own tenant, where nobody else can be given a role. */
const AKS_IMAGE = /\/resourceGroups\/AKS-[^/]+\/providers\/Microsoft\.Compute\/galleries\/AKS/i;
/** Their settings are free text, which Azure does not follow. */
const NOT_LINKS = ["extensionProfile", "tags"];
const DEEPEST = 16;

function linkTo(id: string): Link[] {
  const [, provider, rest] = RESOURCE.exec(id) ?? [];
  if (!rest || /\/\.\.?(\/|$)/.test(id) || AKS_IMAGE.test(id)) return [];
  const types = rest.split("/").filter((_, index) => index % 2 === 1);
  // An image with no version stands for its latest.
  const wanted = [provider, ...types]
    .join("/")
    .toLowerCase()
    .replace(/\/galleries\/images$/, "$&/versions");
  return LINKED_RIGHTS.filter(({ type }) => type.toLowerCase() === wanted).map(
    ({ type, verb, confirmed }) => ({ id, action: `${type}/${verb}`, confirmed }),
  );
}

/** With the keys, since user-assigned identities are a map by id. */
function textsIn(value: unknown, depth = 0): string[] {
  if (typeof value === "string") return [value];
  if (depth > DEEPEST || !(isRecord(value) || Array.isArray(value))) return [];
  return Object.entries(value)
    .filter(([key]) => !NOT_LINKS.includes(key))
    .flatMap(([key, child]) => [key, ...textsIn(child, depth + 1)]);
}

/** Of a scale set or a VM. */
export function linksOf(body: unknown): Link[] {
  return [...new Set(textsIn([propertiesOf(body), at(body, "identity")]))].flatMap(linkTo);
}
