import { NodeGroupsError } from "@nodegroups/core";
import { type Call, cloudFailure, type VmSize } from "@nodegroups/core/driver";
import type { models as core } from "oci-core";
import type { Api } from "../api/api.js";
import { isDenied } from "../api/errors.js";
import { compute } from "../api/services.js";
import { parseOcid } from "../ids/ocid.js";
import { positive, textOf } from "../templates/blueprint.js";

/** What only Compute knows of an instance. Its metadata holds secrets, and is not kept. */
export interface Built {
  readonly size: VmSize | undefined;
  readonly imageId: string | undefined;
  readonly createdAt: string | undefined;
}

/**
 * By OCID, with one call each. Nothing is cached, since a boot volume or a shape can change under
 * the same OCID. An instance that is gone, or that no policy lets us read, is left out.
 */
export async function readInstances(
  api: Api,
  ids: readonly string[],
  call: Call,
): Promise<Map<string, Built>> {
  const entries = await Promise.all(
    ids.filter(parseOcid).map(async (instanceId) => {
      const reply = await api
        .read(call, compute, "GetInstance", (client) => client.getInstance({ instanceId }))
        .catch(cloudFailure);
      if (!(reply instanceof NodeGroupsError))
        return [[instanceId, builtOf(reply.instance)] as const];
      if (isDenied(reply)) return [];
      throw reply;
    }),
  );
  return new Map(entries.flat());
}

function builtOf(instance: core.Instance): Built {
  const { shapeConfig, sourceDetails, imageId, timeCreated } = instance;
  const instanceType = textOf(instance.shape);
  const [cpus, memoryGiB] = [positive(shapeConfig?.ocpus), positive(shapeConfig?.memoryInGBs)];
  return {
    size: instanceType ? { instanceType, cpus, memoryGiB } : undefined,
    imageId: textOf(sourceDetails ? (sourceDetails as { imageId?: string }).imageId : imageId),
    createdAt: textOf(timeCreated),
  };
}
