import { appendFile, writeFile } from "node:fs/promises";
import { NodeGroupsError } from "@nodegroups/core";
import { TRIAL_TAG } from "@nodegroups/core/driver";
import { quote, unquote } from "@nodegroups/core/internal";
import { Recording, runTrial, type TrialResult } from "@nodegroups/core/trial";
import type { Context, ExitStatus } from "../../command.js";
import { describeFailure } from "../../failure.js";
import type { ProviderFlags } from "../../flags/provider.js";
import { hasSpecs } from "../../groups/survey.js";
import type { Demo } from "../../wiring/demo.js";
import { openClouds } from "../../wiring/provider.js";
import { connectCluster, type TrialDrainFlags } from "./drain.js";
import { trialView } from "./view.js";

interface Flags extends ProviderFlags, TrialDrainFlags {
  readonly drain: boolean;
  readonly record?: string;
  readonly settleTime: number;
}

const DEMO_GROUP = "scratch";

export async function run(context: Context, given: Flags, [name]: [string?]): Promise<ExitStatus> {
  const group = unquote(name ?? (given.demo ? DEMO_GROUP : ""));
  if (!group) {
    throw new NodeGroupsError(
      "invalid-argument",
      `Name an empty group that is tagged ${TRIAL_TAG}=true, or try --demo.`,
    );
  }
  // A spare group is best left out of the autoscaler's specs, so it needs none.
  const flags = hasSpecs(given) ? given : { ...given, nodes: [`0:3:${group}`] };
  const { clouds, demo } = await openClouds(context, flags);
  if (demo) addSpareGroup(demo);
  const { record } = flags;
  const recording = record === undefined ? undefined : new Recording(clouds);
  // Found now, and not after the VMs have been paid for.
  if (record !== undefined) await save(appendFile, record, "");

  // The demo touches a cluster only when `--kubeconfig` names one.
  const drains = flags.drain && (!demo || flags.kubeconfig !== undefined);
  let result: TrialResult | undefined;
  try {
    context.progress.update(`Reading ${group}`);
    result = await runTrial(
      {
        clouds,
        nodes: flags.nodes,
        autoDiscovery: flags.nodeGroupAutoDiscovery ?? (flags.nodes ? undefined : demo?.specs),
        allowWrites: flags.allowWrites,
        settleTimeMs: flags.settleTime,
        logger: context.logger,
      },
      {
        group,
        signal: context.signal,
        connectCluster: drains ? () => connectCluster(context, flags) : undefined,
        timeoutMs: flags.waitTimeout || undefined,
        onProgress: (what) => context.progress.update(`Waiting for ${what}`),
      },
    );
    return report(context, result);
  } finally {
    if (record !== undefined && recording) await save(writeFile, record, recording.text(result));
  }
}

function report(context: Context, result: TrialResult): ExitStatus {
  const { group, assumptions, left } = result;
  const failure = result.failure ? describeFailure(result.failure, context.signal) : undefined;
  if (failure) context.logger.error(failure.fields, failure.message);
  if (left.length > 0) {
    context.logger.error({}, `${group} may not be empty. Clear away: ${left.join("; ")}.`);
  }
  const json = {
    group,
    assumptions,
    ...(left.length > 0 && { left }),
    ...(failure && { error: { ...failure.fields, code: failure.code, message: failure.message } }),
  };
  context.print(json, () => trialView(result));
  return failure || left.length > 0 || assumptions.some(({ reliedOn }) => reliedOn) ? 1 : 0;
}

/** Added here, so that the other commands' demos do not show it. */
function addSpareGroup({ simulators: [simulator] }: Demo): void {
  simulator?.addGroup({
    name: DEMO_GROUP,
    tags: { autoscale: "true", [TRIAL_TAG]: "true" },
    behaviour: { operationMs: 500 },
  });
}

async function save(write: typeof appendFile, path: string, text: string): Promise<void> {
  try {
    await write(path, text);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new NodeGroupsError(
      "invalid-argument",
      `--record: cannot write ${quote(path)} (${code}). Give a file in a folder that you may write to.`,
    );
  }
}
