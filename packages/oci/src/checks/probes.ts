import {
  type Call,
  cloudFailure,
  type Examined,
  type Probe,
  type Spec,
} from "@nodegroups/core/driver";
import type { Api } from "../api/api.js";
import type { OciGroup } from "../pools/group.js";
import { selectorsOf } from "../specs/parse.js";
import { type Blueprint, optionsOf } from "../templates/blueprint.js";
import { autoscalerChecks } from "./autoscalers.js";
import { permissionChecks } from "./permissions.js";
import type { CheckedPool } from "./pool.js";
import { limitChecks, settingChecks } from "./settings.js";

export const LIMITS_COMMAND =
  'oci limits value list --service-name compute --compartment-id "$TENANCY_ID" --all';

export function probes(
  api: Api,
  groups: readonly Examined<OciGroup>[],
  specs: readonly Spec[],
  blueprintOf: (group: OciGroup, call: Call) => Promise<Blueprint>,
): Probe[] {
  const pools = (call: Call): Promise<CheckedPool[]> =>
    Promise.all(
      groups.map(async (pool) => ({
        ...pool,
        options: await blueprintOf(pool.group, call).then(
          optionsOf,
          (error: unknown) => void cloudFailure(error),
        ),
      })),
    );
  return [
    {
      id: "permission",
      question: "what the policies allow",
      run: async (call) => permissionChecks(api, selectorsOf(specs), await pools(call), call),
    },
    {
      id: "hazard",
      question: "whether another autoscaler is on",
      run: (call) =>
        autoscalerChecks(
          api,
          groups.map(({ group }) => group),
          call,
        ),
    },
    {
      id: "hazard",
      question: "whether OCI removes or restarts VMs by itself",
      run: async (call) => (await pools(call)).flatMap(settingChecks),
    },
    {
      id: "hazard",
      question: "whether each pool can hold its maximum",
      run: async () => groups.flatMap(limitChecks),
    },
  ];
}
