import { type DiscoveryReport, NodeGroupsError, type ProviderEvent } from "@nodegroups/core";
import { originOf } from "@nodegroups/core/internal";
import type { Context } from "../command.js";
import type { ProviderFlags } from "../flags/provider.js";
import type { SafetyFlags, WriteFlags } from "../flags/writes.js";
import { withoutLogsOf } from "../output/logger.js";
import { openJournalAndParking } from "../wiring/parking.js";
import { requireSpecs, type Survey, type SurveyOptions, survey } from "./survey.js";

export type Write = Omit<Extract<ProviderEvent, { type: "write" }>, "type" | "dryRun">;

/** `writes` fills as the cloud accepts them, or as a dry run holds them back. */
export async function surveyForWrites(
  context: Context,
  flags: ProviderFlags & SafetyFlags & Pick<WriteFlags, "dryRun">,
  enough: SurveyOptions["enough"],
): Promise<Survey & { readonly writes: Write[] }> {
  requireSpecs(flags);
  const writes: Write[] = [];
  const { journal, parking } = await openJournalAndParking(context, flags);
  const found = await survey(context, flags, {
    enough,
    dryRun: flags.dryRun,
    journal,
    parking,
    logger: flags.dryRun ? withoutLogsOf("action", context.logger) : context.logger,
    onEvent(event) {
      if (event.type !== "write") return;
      const { type: _type, dryRun: _dryRun, ...write } = event;
      writes.push(write);
    },
  });
  if (parking) requireParkable(found.report);
  return { ...found, writes };
}

/** A delete cannot be undone, so one that was meant to park is not sent in its place. */
function requireParkable({ problems }: DiscoveryReport): void {
  const refusal = problems.find(
    (one) => one.code === "unsupported" && originOf(one)?.kind === "setting",
  );
  if (!refusal) return;
  const message = `${refusal.message} Nothing was changed: leave that group out of --park.`;
  throw new NodeGroupsError("unsupported", message);
}

/** A dry run's writes are its result. A real run has logged each as it was accepted. */
export function heldBack(writes: readonly Write[], flags: WriteFlags): string[] {
  return flags.dryRun ? writes.map(({ description }) => `Would ${description}`) : [];
}
