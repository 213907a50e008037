import type { Examined, Probe, Spec } from "@nodegroups/core/driver";
import type { Api } from "../api/api.js";
import type { OciGroup } from "../pools/group.js";
import { selectorsOf } from "../specs/parse.js";
import { hazardChecks } from "./hazards.js";
import { permissionChecks } from "./permissions.js";

export const LIMITS_COMMAND =
  'oci limits value list --service-name compute --compartment-id "$TENANCY_ID" --all';

export function probes(
  api: Api,
  groups: readonly Examined<OciGroup>[],
  specs: readonly Spec[],
): Probe[] {
  return [
    {
      id: "permission",
      question: "what the policies allow",
      run: (call) => permissionChecks(api, selectorsOf(specs), groups, call),
    },
    {
      id: "hazard",
      question: "whether another autoscaler is on",
      run: (call) =>
        hazardChecks(
          api,
          groups.map(({ group }) => group),
          call,
        ),
    },
  ];
}
