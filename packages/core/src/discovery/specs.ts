import type { CloudDriver, Spec } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import type { ProviderOptions } from "../contract/options.js";
import { parseCount } from "../parse/numbers.js";
import { quote, unquote } from "../parse/text.js";

/** Parses the specs, and gives each to the one cloud whose syntax it has. */
export function routeSpecs(options: ProviderOptions): Map<CloudDriver, Spec[]> {
  const { clouds, nodes = [], autoDiscovery = [] } = options;
  if (nodes.length > 0 && autoDiscovery.length > 0) {
    throw new NodeGroupsError(
      "invalid-config",
      "--nodes (nodes) and --node-group-auto-discovery (autoDiscovery) cannot be used together. " +
        "Name every group, or discover them all by tag.",
    );
  }
  const routes = new Map(clouds.map((cloud): [CloudDriver, Spec[]] => [cloud, []]));
  const specs: Spec[] = [
    ...nodes.map(parseNamedSpec),
    ...autoDiscovery.map((text) => ({ type: "discovery" as const, text: unquote(text) })),
  ];
  for (const spec of specs) {
    const owners = clouds.filter((cloud) => cloud.claims(spec));
    const [owner] = owners;
    if (!owner || owners.length > 1) throw unroutable(spec, owners, clouds);
    routes.get(owner)?.push(spec);
  }
  return routes;
}

function parseNamedSpec(raw: string): Spec {
  const text = unquote(raw);
  const refuse = (cause: string): never => {
    throw new NodeGroupsError(
      "invalid-config",
      `The node group ${quote(text)} ${cause}. Write min:max:name, like 1:5:workers.`,
    );
  };
  const [low = "", high = "", ...rest] = text.split(":");
  const name = unquote(rest.join(":"));
  if (!text.includes(":")) refuse("has no minimum and maximum");
  if (!name) refuse("has no name");
  const min = parseCount(low) ?? refuse("has a minimum that is not a whole number of 0 or more");
  const max = parseCount(high) ?? refuse("has a maximum that is not a whole number of 0 or more");
  if (max < min) refuse("has a maximum below its minimum");
  return { type: "nodes", text, min, max, name };
}

function unroutable(
  spec: Spec,
  owners: readonly CloudDriver[],
  clouds: readonly CloudDriver[],
): NodeGroupsError {
  const names = (list: readonly CloudDriver[]): string => list.map(({ cloud }) => cloud).join(", ");
  return new NodeGroupsError(
    "invalid-config",
    owners.length > 1
      ? `The spec ${quote(spec.text)} fits several clouds (${names(owners)}). Use a provider for each.`
      : `The spec ${quote(spec.text)} fits none of the configured clouds (${names(clouds)}). ` +
          "Check its syntax, or add the cloud that it is for.",
  );
}
