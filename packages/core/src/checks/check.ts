import type { Check } from "../contract/checks.js";
import type { Cloud } from "../discovery/cloud.js";
import { plural } from "../parse/text.js";
import { discoveryChecks } from "./discovery.js";
import { orOk, untested } from "./findings.js";
import { canGrow, needsTemplate, quotaLimits, settingHazards, templateFaults } from "./groups.js";

/** Checks a cloud that has just been refreshed. Every part runs at once, and fails by itself. */
export async function checkCloud(cloud: Cloud, signal: AbortSignal): Promise<Check[]> {
  const { client } = cloud;
  // A cloud that no spec names may not even be configured.
  if (client.specs.length === 0) return [];
  const subject = client.cloud;
  const groups = cloud.groups();
  const templated = groups.filter(needsTemplate);
  const growing = groups.filter(canGrow);
  const probes = client.driver.probes?.(
    groups.map(({ handle, state }) => ({
      group: state.definition,
      instances: handle.instances(),
      writable: !handle.readOnlyReason,
      parks: !!state.parking?.most,
      maxSize: handle.maxSize,
      template: () => handle.template({ signal }),
    })),
    client.specs,
  );
  const parts = await Promise.all([
    ...(probes ?? []).map(({ id, question, run }) =>
      client.read("read", signal, run).catch((error: unknown) => {
        signal.throwIfAborted();
        return [untested({ id, subject }, question, error)];
      }),
    ),
    ...growing.map((group) => quotaLimits(group, signal)),
    ...templated.map((group) => templateFaults(group, signal)),
  ]);
  const found = [...discoveryChecks(cloud), ...parts.flat(), ...groups.flatMap(settingHazards)];
  const of = (id: Check["id"]): Check[] => found.filter((check) => check.id === id);
  const summed = (id: Check["id"], count: number, words: string): readonly Check[] =>
    count > 0
      ? orOk(of(id), { id, subject, message: `${words} ${plural(count, "group")}.` })
      : of(id);
  const unasked = untested(
    { id: "permission", subject },
    "what the credential may do",
    "The driver has no such check.",
    "Try a scale-up of a group that you can spare.",
  );
  return [
    ...of("discovery"),
    ...(probes ? of("permission") : [unasked]),
    ...summed("quota", growing.length, "Nothing but the maximum limits"),
    ...summed("template", templated.length, "Built the templates of"),
    ...summed("hazard", groups.length, "Found none in"),
  ];
}
