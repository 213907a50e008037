import type { DiscoveryReport, Headroom, Price, Provider } from "@nodegroups/core";
import { plural } from "@nodegroups/core/internal";
import { type Block, styled, type Text } from "../../output/layout.js";
import { dollarColumn, hourlyAndMonthly } from "../../output/money.js";

type Listed = DiscoveryReport["groups"][number];

/** What `-o wide` adds to the table of groups. */
export interface Wide {
  readonly head: readonly string[];
  readonly rows: ReadonlyMap<Listed, { readonly cells: Text[]; readonly notes: Text[] }>;
  readonly footer: readonly Block[];
}

interface Facts {
  readonly group: Listed;
  readonly headroom: Headroom;
  readonly price: Price | undefined;
  readonly cost: number | undefined;
}

/** Reads quota and prices, which nothing else in `discover` does. Every group listens to `signal`. */
export async function readWide(
  provider: Provider,
  { groups }: DiscoveryReport,
  signal: AbortSignal,
): Promise<Wide> {
  const listed = new Map(groups.map((group) => [`${group.cloud} ${group.id}`, group]));
  const facts = await Promise.all(
    provider.nodeGroups().flatMap((live) => {
      const group = listed.get(`${live.cloud} ${live.id}`);
      if (!group) return [];
      return Promise.all([
        live.headroom({ signal }),
        live.price({ signal }),
        live.cost({ signal }),
      ]).then(([headroom, price, cost]): Facts => ({ group, headroom, price, cost }));
    }),
  );
  const prices = dollarColumn(
    facts.map(({ price }) => price?.hourly),
    4,
  );
  const costs = dollarColumn(
    facts.map(({ cost }) => cost),
    2,
  );
  const rows = facts.map(({ group, headroom, price }, at) => {
    const limited = headroom.limitedBy !== "max-size";
    const room = `${headroom.nodes}${headroom.unknown.length > 0 ? "?" : ""}`;
    const cells = [
      [group.instanceType ?? styled("dim", "unknown"), group.spot ? " spot" : ""],
      limited ? styled("yellow", `${room} ${headroom.limitedBy}`) : room,
      [prices[at] ?? "", price?.source === "override" ? "*" : ""],
      costs[at] ?? "",
    ];
    return [group, { cells, notes: limited ? [styled("yellow", headroom.message)] : [] }] as const;
  });
  return {
    head: ["TYPE", "HEADROOM", "PRICE/H", "COST/H"],
    rows: new Map(rows),
    footer: footer(facts),
  };
}

function footer(facts: readonly Facts[]): Block[] {
  if (facts.length === 0) return [];
  const costs = facts.map(({ cost }) => cost);
  const total = costs.reduce((sum: number, cost) => sum + (cost ?? 0), 0);
  const unpriced = costs.filter((cost) => cost === undefined).length;
  const amount = hourlyAndMonthly(total);
  const lacking = `${plural(unpriced, "group")} with no price. --prices can give one.`;
  const own = facts.some(({ price }) => price?.source === "override");
  const unchecked = new Set(facts.flatMap(({ headroom }) => headroom.unknown));
  return [
    unpriced > 0 && total === 0
      ? styled("yellow", `Total: unknown, because of ${lacking}`)
      : [
          styled("bold", `Total: ${amount}`),
          unpriced > 0
            ? styled("yellow", `, without ${lacking}`)
            : ", in USD and for compute only.",
        ],
    ...(own ? [styled("dim", "* From --prices.")] : []),
    ...[...unchecked].map((sentence) => styled("dim", `? ${sentence}`)),
    "",
  ];
}
