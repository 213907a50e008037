import type { Group, Instance, ProvisionAttempt, ProvisionResult } from "@nodegroups/core";
import { plural } from "@nodegroups/core/internal";
import { countSpans, countText } from "../../groups/instances-view.js";
import { type Block, type Row, section, styled, type Table } from "../../output/layout.js";
import { dollarColumn, hourlyAndMonthly } from "../../output/money.js";

/** What one group was asked for, over all its attempts. */
export interface Share {
  readonly group: Group;
  /** Its name, or its id if another group has that name. */
  readonly name: string;
  readonly asked: number;
  readonly got: number;
  readonly instances: readonly Instance[];
  readonly errors: readonly NonNullable<ProvisionAttempt["error"]>[];
}

export interface Outcome {
  readonly count: number;
  readonly dryRun: boolean;
  readonly result: ProvisionResult;
  readonly shares: readonly Share[];
  readonly prices: ReadonlyMap<Group, number | undefined>;
  /** Why each of the groups that could take no more was passed over. */
  readonly reasons: readonly { readonly name: string; readonly reason: string }[];
}

const BAR = 12;
const MOST_REASONS = 20;

export function progressRows(shares: readonly Share[]): Table {
  const rows = shares.map(({ name, asked, got, instances, errors }) => {
    const full = Math.floor((BAR * Math.min(got, asked)) / Math.max(asked, 1));
    const code = errors.at(-1)?.code;
    const bar = [
      styled("green", "█".repeat(full)),
      styled(code ? "red" : "dim", "░".repeat(BAR - full)),
    ];
    const counts = instances.length > 0 ? [...countSpans(instances), "  "] : [];
    return [`  ${name}`, bar, `${got}/${asked}`, [...counts, styled("red", code ?? "")]];
  });
  return { rows };
}

export function shareText({ name, asked, instances, errors }: Share): string {
  const code = errors.at(-1)?.code;
  return `${name}: asked for ${asked}, has ${countText(instances)}${code ? ` (${code})` : ""}`;
}

export function provisionView(outcome: Outcome): Block[] {
  const { dryRun, shares, prices } = outcome;
  const nodes = shares.map(({ asked, got, errors }) => {
    if (!dryRun) return got;
    return errors.length > 0 ? 0 : asked;
  });
  const each = shares.map(({ group }) => prices.get(group));
  const costs = nodes.map((count, at) => (count === 0 ? 0 : each[at] && each[at] * count));
  const [eachTexts, costTexts] = [dollarColumn(each, 4), dollarColumn(costs, 2)];
  const rows = shares.map(({ group, name, asked, got, instances, errors }, at): Row => {
    const vms = instances.filter(({ state }) => state === "running");
    const causes = new Set(errors.map(({ code, message }) => `${code}: ${message}`));
    return {
      cells: [
        name,
        dryRun ? `${asked}` : styled(got < asked ? "yellow" : undefined, `${got} of ${asked}`),
        eachTexts[at] ?? "",
        costTexts[at] ?? "",
        [group.instanceType ?? styled("dim", "unknown"), group.spot ? " spot" : ""],
        group.zones.join(", ") || "-",
      ],
      notes: [
        styled("dim", vms.map((vm) => vm.name ?? vm.id).join(" ")),
        ...[...causes].map((cause) => styled("red", cause)),
      ],
    };
  });
  return [
    ...section(["GROUP", "NODES", "PRICE/H", "COST/H", "TYPE", "ZONES"], rows),
    ...passedOver(outcome),
    summary(outcome, costs),
  ];
}

/** A group that failed has its cause in its row already. */
function passedOver({ reasons, shares }: Outcome): Block[] {
  const failed = new Set(shares.flatMap(({ name, errors }) => (errors.length > 0 ? name : [])));
  const rows = reasons
    .filter(({ name }) => !failed.has(name))
    .map(({ name, reason }) => ({ cells: [name, reason] }));
  const more = rows.splice(MOST_REASONS).length;
  if (more > 0) rows.push({ cells: ["…", `And ${plural(more, "more group")}.`] });
  return section(["NO MORE FROM", "BECAUSE"], rows);
}

function summary(outcome: Outcome, costs: readonly (number | undefined)[]): Block {
  const { count, dryRun, result } = outcome;
  const have = count - result.missing;
  const surplus = result.instances.length - count;
  const more = surplus > 0 ? ` and ${surplus} more` : "";
  const nodes = `${result.missing > 0 ? `${have} of ` : ""}${plural(count, "node")}${more}`;
  const total = costs.reduce((sum: number, cost) => sum + (cost ?? 0), 0);
  const unpriced = costs.filter((cost) => cost === undefined).length;
  const lacking = unpriced > 0 ? `, without ${plural(unpriced, "group")} with no price` : "";
  const isKnown = have > 0 && (total > 0 || unpriced === 0);
  const cost = isKnown ? `, for ${hourlyAndMonthly(total)}${lacking}` : "";
  const text = dryRun
    ? `Dry run: it would add ${nodes}${cost}. Nothing was sent.`
    : `Got ${nodes}${cost}.`;
  return styled(result.missing > 0 ? "red" : dryRun ? "bold" : "green", text);
}
