import { NodeGroupsError } from "@nodegroups/core";
import { Cache, type Call, quote } from "@nodegroups/core/driver";
import type { models } from "oci-core";
import type { Api } from "../api/api.js";
import { compute } from "../api/services.js";
import type { ShapeLookup } from "./template.js";

const SHAPE_TTL_MS = 24 * 3_600_000;

export function liveShapes(api: Api): (call: Call) => ShapeLookup {
  const cache = new Cache<models.Shape>(SHAPE_TTL_MS);
  return (call) => (name, compartmentId) =>
    cache.get(`${compartmentId} ${name}`, async () => {
      const shapes = await api.pages(call, compute, "ListShapes", (client, page) =>
        client.listShapes({
          compartmentId: encodeURIComponent(compartmentId),
          shape: encodeURIComponent(name),
          page,
        }),
      );
      const shape = shapes.find((candidate) => candidate.shape === name);
      if (shape) return shape;
      throw new NodeGroupsError(
        "not-found",
        `OCI lists no shape ${quote(name)} in ${compartmentId}. Check its service limit there.`,
      );
    });
}
