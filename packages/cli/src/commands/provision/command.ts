import { InvalidArgumentError, Option } from "commander";
import type { CommandDefinition } from "../../command.js";
import { clusterOptions, outputOption } from "../../flags/common.js";
import { pricesOption, providerOptions } from "../../flags/provider.js";
import { DurationOption } from "../../flags/values.js";
import { safetyOptions } from "../../flags/writes.js";

function tier(text: string, earlier: readonly string[][] = []): string[][] {
  const names = text.match(/[^,\s](?:[^,]*[^,\s])?/g);
  if (!names) throw new InvalidArgumentError("Name a group, or several with commas between.");
  return [...earlier, names];
}

function dollars(text: string): number {
  const [, digits] = /^\s*\$?(\d+\.?\d*|\.\d+)\s*$/.exec(text) ?? [];
  if (!digits) throw new InvalidArgumentError("Give US dollars an hour, like 2.50.");
  return Number(digits);
}

export const provision: CommandDefinition = {
  usage: "provision <count>",
  summary: "Get running nodes from the best of several groups",
  details:
    "What one group fails to deliver is cleared away and asked of the others. It never removes a running VM. It exits 1 if it got too few.",
  options: () => [
    new Option(
      "--from <group,...>",
      "a tier of groups, best tier first; by default, every writable group (repeatable)",
    ).argParser(tier),
    new Option("--strategy <name>", "within a tier, even out the zones or take the lowest price")
      .choices(["spread", "cheapest"])
      .default("spread"),
    new Option(
      "--max-hourly <usd>",
      "the most that the new nodes may cost together; a group with no price is passed over",
    ).argParser(dollars),
    new DurationOption(
      "--timeout <duration>",
      "withdraw what has not come after this long; 0s is for ever",
    ).default("15m"),
    new Option("--dry-run", "print the plan and its cost, and send nothing"),
    new Option("--no-give-back", "do not stay to lower the size of a group that fell short"),
    ...safetyOptions(),
    ...providerOptions(),
    pricesOption(),
    ...clusterOptions(),
    outputOption(),
  ],
  examples: [
    "nodegroups provision 6 --from gpu --from web,batch --demo",
    "nodegroups provision 8 --strategy cheapest --max-hourly 0.50 --dry-run --demo",
  ],
  action: () => import("./action.js"),
};
