import type { Group, OutdatedReason, Provider } from "@nodegroups/core";
import {
  argumentFor,
  groupBy,
  isPlaceholderId,
  plural,
  roughDuration,
} from "@nodegroups/core/internal";
import type { Joined, NodeState } from "@nodegroups/kubernetes/internal";
import { stateSpan } from "../../groups/instances-view.js";
import { type Block, commandLine, type Row, styled, type Text } from "../../output/layout.js";
import { shortenOcids } from "../../output/names.js";
import { type Suggestions, splitCommands } from "../../output/suggestions.js";
import type { NodeRow } from "./rows.js";

interface Scene {
  readonly provider: Provider;
  readonly groups: readonly Group[];
  /** Undefined without a cluster. */
  readonly joined: Joined | undefined;
  /** No one group was asked for. */
  readonly all: boolean;
  readonly isDemo: boolean;
  readonly complete: boolean;
}

type Column = readonly [head: string, cell: (row: NodeRow) => Text | undefined];

const NONE = styled("dim", "-");

/** `rows` have their problems first. */
export function nodesView(rows: readonly NodeRow[], scene: Scene, suggest: Suggestions): Block[] {
  const gaps = scene.complete ? [] : [styled("red", "Not everything could be read.")];
  if (rows.length === 0) return [...others(scene, suggest), "No VM was found.", ...gaps];
  const columns = columnsOf(scene).filter(([, cell]) => rows.some(cell));
  const table = rows.flatMap((row, at): Row[] => {
    const cells = columns.map(([, cell]) => cell(row) ?? NONE);
    const [{ problem }, next] = [row, rows[at + 1]];
    // Rows with the same problem and next step share them.
    const isRepeated =
      next?.problem?.fix === problem?.fix && next?.problem?.message === problem?.message;
    if (!problem || isRepeated) return [{ cells }];
    const { prose, commands } = splitCommands(suggest.fix(problem.fix ?? ""));
    const notes = [...problem.message.split(/ (\S{60,})(?: |$)/), ...(prose ? [prose] : [])];
    return [
      { cells, notes, verbatim: commands.map(commandLine) },
      ...(next ? [{ cells: [] }] : []),
    ];
  });
  const isKubectl = rows.some(({ problem }) => problem?.fix?.includes("kubectl "));
  return [
    { head: columns.map(([head]) => head), rows: table },
    "",
    ...scene.groups.flatMap((group) => outdatedOf(group, rows, scene.provider, suggest)),
    ...others(scene, suggest),
    ...(scene.isDemo && isKubectl
      ? [styled("dim", "The kubectl commands are examples: they cannot reach the demo.")]
      : []),
    summary(rows, scene),
    ...gaps,
  ];
}

function columnsOf({ joined, all }: Scene): Column[] {
  const now = Date.now();
  return [
    [
      "NAME",
      ({ name, problem }) =>
        styled(problem && "bold", isPlaceholderId(name) ? "(no VM yet)" : shortenOcids(name)),
    ],
    ["GROUP", ({ groupName }) => (all ? groupName : undefined)],
    ["VM", ({ vm, isParked }) => (vm ? stateSpan(vm, isParked) : styled("red", "gone"))],
    [
      "NODE",
      ({ node, problem }) =>
        joined && (node ? readiness(node) : styled(problem ? "red" : "dim", "none")),
    ],
    ["AGE", ({ vm }) => vm?.createdAt && roughDuration(now - Date.parse(vm.createdAt))],
    ["ZONE", ({ vm }) => vm?.zone],
    // Nearly every size begins so, and a row has to fit a terminal.
    ["SIZE", ({ vm }) => vm?.instanceType?.replace(/^(Standard_|VM\.Standard\.)/i, "")],
    [
      "OUTDATED",
      ({ outdated }) =>
        outdated[0] && styled("yellow", outdated.map(({ what }) => what).join(", ")),
    ],
  ];
}

function readiness({ notReadyMs, cordoned }: NodeState): Text {
  const ready = notReadyMs === undefined ? styled("green", "Ready") : styled("red", "NotReady");
  return cordoned ? [ready, styled("yellow", ",cordoned")] : ready;
}

/** Each distinct reason, and the command that replaces the group's outdated nodes. */
function outdatedOf(
  group: Group,
  rows: readonly NodeRow[],
  provider: Provider,
  suggest: Suggestions,
): Block[] {
  const old = rows.filter(({ groupId, outdated }) => groupId === group.id && outdated.length > 0);
  if (old.length === 0) return [];
  const reasons = groupBy(
    old.flatMap(({ outdated }) => outdated),
    (reason) => JSON.stringify(reason),
  );
  const isFull = group.targetSize() >= group.maxSize;
  const words = ["replace-nodes", "--group", argumentFor(provider, group), "--outdated"];
  // Every real cluster has DaemonSets, which block a drain by default.
  words.push("--ignore-daemonsets");
  const command = suggest.command(...words, ...(isFull ? ["--ignore-max-size"] : []));
  const { readOnlyReason } = group;
  const row: Row = {
    cells: [[styled("bold", group.name), ` has ${plural(old.length, "outdated VM")}.`]],
    notes: [
      ...reasons.map(([reason]) => change(reason)),
      ...(readOnlyReason ? [`It is read-only: ${readOnlyReason.replace(/\.$/, "")}.`] : []),
      ...(isFull && !readOnlyReason
        ? ["It is full, so a replacement briefly exceeds its maximum."]
        : []),
    ],
    verbatim: readOnlyReason ? [] : [commandLine(command)],
  };
  return [{ rows: [row] }, ""];
}

/** An image's name is left out where only its version differs. */
function change({ what, has, wants }: OutdatedReason): Text {
  const name = what === "image" ? /^.*[:/]/.exec(has)?.[0] : undefined;
  const cut = name && wants.toLowerCase().startsWith(name.toLowerCase()) ? name.length : 0;
  const [from, to] = [has, wants].map((text) => shortenOcids(text.slice(cut)));
  return [styled("yellow", what), `: has ${from}, wants ${to}`];
}

function others({ joined, all }: Scene, suggest: Suggestions): Block[] {
  const nodes = (all && joined?.others) || [];
  if (nodes.length === 0) return [];
  const down = nodes.filter(({ notReadyMs }) => notReadyMs !== undefined).length;
  const text = `Not shown: ${plural(nodes.length, "Node")} outside these groups`;
  if (down === 0) return [styled("dim", `${text}.`)];
  const cells = [styled("yellow", `${text}, ${down} of them not Ready.`)];
  return [{ rows: [{ cells, verbatim: [commandLine(suggest.fix("kubectl get nodes"))] }] }];
}

function summary(rows: readonly NodeRow[], { joined }: Scene): Text {
  const count = (test: (row: NodeRow) => unknown): number => rows.filter(test).length;
  const [problems, outdated] = [count((row) => row.problem), count((row) => row.outdated[0])];
  const ready = count(({ node }) => node && node.notReadyMs === undefined);
  const parked = count(({ isParked }) => isParked);
  return [
    plural(
      count(({ vm }) => vm && !isPlaceholderId(vm.id)),
      "VM",
    ),
    parked > 0 ? `, ${parked} parked` : "",
    joined ? `, ${ready} Ready, ` : ", ",
    problems > 0 ? styled("red", plural(problems, "problem")) : styled("green", "no problems"),
    ...(outdated > 0 ? [", ", styled("yellow", `${outdated} outdated`)] : []),
    joined ? "." : ". No cluster was read, so their Nodes are not shown.",
  ];
}
