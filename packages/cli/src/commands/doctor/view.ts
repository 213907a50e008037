import type { Check, DiscoveryReport } from "@nodegroups/core";
import { groupBy, inProse } from "@nodegroups/core/internal";
import { type Block, commandLine, type Row, styled } from "../../output/layout.js";
import { shortenOcids } from "../../output/names.js";
import type { Style } from "../../output/screen.js";
import { splitCommands } from "../../output/suggestions.js";

const STYLES: Readonly<Record<Check["status"], Style>> = {
  fail: "red",
  warn: "yellow",
  unknown: "cyan",
  ok: "green",
};
const MOST_FIXES = 3;
/** What a command leaves to the reader, since no credential says it. */
const VARIABLES: Readonly<Record<string, string>> = {
  PRINCIPAL_ID: "the Azure identity's object id",
  AKS_GROUP: "the AKS cluster's resource group",
  AKS_NAME: "the AKS cluster's name",
  SUBJECT: "the OCI policy's subject, like dynamic-group NAME",
  HOME_REGION: "the OCI tenancy's home region",
  CLUSTER_ID: "the OKE cluster's OCID",
  NAMESPACE: "the pod's namespace",
  SERVICE_ACCOUNT: "the pod's service account",
  TENANCY_ID: "the OCI tenancy's OCID",
  KUBE_USER: "the Kubernetes user's name",
};

/** `checks` come worst first. Findings that differ only in their subject share a row. */
export function checksView(
  checks: readonly Check[],
  report: DiscoveryReport,
  isDemo: boolean,
): Block[] {
  const names = new Map(
    report.groups.flatMap((group) => [group, ...group.instances]).map(({ id, name }) => [id, name]),
  );
  const label = ({ subject }: Check): string => names.get(subject) ?? shortenOcids(subject);
  const lead = ({ status, id }: Check) => [styled(STYLES[status], status), id];
  const findings = checks.filter(({ status }) => status !== "ok");
  const alike = groupBy(findings, ({ id, status, message }) => [id, status, message].join(" "));
  const rows = alike.map((all): Row => {
    const fixes = [...new Set(all.flatMap(({ fix }) => fix ?? []))];
    const shown = fixes.slice(0, MOST_FIXES).map(splitCommands);
    return {
      cells: [...lead(all[0]), styled("bold", inProse(all.map(label)))],
      notes: [
        // A line with an id that is too long for the screen would not be wrapped at all.
        ...all[0].message.split(/ (\S{60,})(?: |$)/),
        ...shown.flatMap(({ prose }) => (prose ? [[styled("dim", "Fix: "), prose]] : [])),
      ],
      verbatim: [
        ...shown.flatMap(({ commands }) => commands.map(commandLine)),
        ...(fixes.length > MOST_FIXES
          ? [styled("dim", `-o json has all ${fixes.length} fixes.`)]
          : []),
      ],
    };
  });
  // The row of an `ok` has no message to say that it covers only a part.
  const doubted = new Set(findings.map(({ id, subject }) => `${id} ${subject}`));
  const passed = groupBy(
    checks.filter(({ id, subject }) => !doubted.has(`${id} ${subject}`)),
    ({ id }) => id,
  ).map((all) => [...lead(all[0]), inProse(all.map(label))]);
  const counts = groupBy(checks, ({ status }) => status).flatMap((all, at) => [
    at > 0 ? ", " : "",
    styled(STYLES[all[0].status], `${all.length} ${all[0].status}`),
  ]);
  const unset = Object.entries(VARIABLES).filter(([name]) =>
    findings.some(({ fix }) => new RegExp(`["']\\$${name}["']`).test(fix ?? "")),
  );
  const grants = findings.some(({ id, fix }) => id === "permission" && fix?.startsWith("kubectl "));
  const hints = [
    ...unset.map(([name, meaning]) => `Set ${name} to ${meaning}.`),
    ...(grants ? ["Grant the Kubernetes rights as an administrator of that cluster."] : []),
    ...(isDemo
      ? ["The az, oci and kubectl commands are examples: they cannot reach the demo."]
      : []),
  ];
  return [
    {
      head: ["STATUS", "CHECK", "SUBJECT"],
      rows: [...rows.flatMap((row) => [row, []]), ...passed],
    },
    "",
    ...hints.map((hint) => styled("dim", hint)),
    [...counts, "."],
  ];
}
