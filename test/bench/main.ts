// `npm run bench [-- ROW...]`. docs/performance.md gives the method and the current figures.
import { cpus, loadavg } from "node:os";
import { format, type Row, time } from "./report.js";
import { drain, preempt } from "./rows/cluster.js";
import { doctor } from "./rows/doctor.js";
import { fencing } from "./rows/fencing.js";
import { grpc } from "./rows/grpc.js";
import { increase } from "./rows/increase.js";
import { lookups } from "./rows/lookups.js";
import { churn, scale } from "./rows/memory.js";
import { parking } from "./rows/parking.js";
import { planning, provision } from "./rows/provision.js";
import { quota } from "./rows/quota.js";
import { cold, flexible, idle, rereads, warm } from "./rows/refresh.js";
import { help } from "./rows/start-up.js";
import { throttling } from "./rows/throttling.js";

const ROWS = new Map<string, readonly [title: string, run: Row]>([
  ["cold", ["Cold refresh, against the same reads one after another through the SDK", cold]],
  ["warm", ["Refresh with nothing changed, and after one group scaled", warm]],
  ["doctor", ["check() in a new process, against a cold refresh in one", doctor]],
  ["flexible", ["Flexible scale sets, whose resource group has a long VM list", flexible]],
  ["rereads", ["The 5-minute rereads, with a refresh every 30 s", rereads]],
  ["lookups", ["5,000 lookups", lookups]],
  ["grpc", ["One autoscaler loop, against a server that returns constants", grpc]],
  ["increase", ["From an increase of one to its write", increase]],
  ["quota", ["Five groups out of quota and one with room, under Cluster Autoscaler", quota]],
  ["parking", ["From a pending pod to a Ready node, with and without parking", parking]],
  [
    "provision",
    ["30 VMs with one zone of three out of stock, against the groups in turn", provision],
  ],
  ["planning", ["A plan over 1,000 groups, against reading their headroom and prices", planning]],
  ["drain", ["nodegroups drain, against kubectl drain", drain]],
  ["preempt", ["From a Preempt event to the first eviction", preempt]],
  ["fencing", ["fence-controller, with 5,000 Nodes", fencing]],
  ["help", ["Start-up, against node -e 0", help]],
  ["scale", ["1,000 groups of 50, against 100", scale]],
  ["churn", ["The heap after 10,000 refreshes with nodes coming and going, against 100", churn]],
  ["throttling", ["Full refreshes of a cloud that throttles", throttling]],
  ["idle", ["An idle serve", idle]],
]);

const chosen = process.argv.length > 2 ? process.argv.slice(2) : [...ROWS.keys()];
const unknown = chosen.find((name) => !ROWS.has(name));
if (unknown !== undefined) {
  console.error(`There is no row ${unknown}. Choose from: ${[...ROWS.keys()].join(" ")}`);
  process.exit(2);
}

const machine = `${cpus().length} x ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(2)}`;
console.log(`Node ${process.version} on ${process.platform}, ${machine}`);
console.log("Simulated clouds: 100 groups of 50 nodes, 50 ms a call. Targets are in brackets.");

let missed = 0;
for (const name of chosen) {
  const [title, run] = ROWS.get(name)!;
  console.log(`\n${name}: ${title}`);
  for await (const result of run()) {
    console.log(format(result));
    if (result.met === false) missed++;
  }
}
console.log(`\nTargets missed: ${missed}. It took ${time(performance.now())}.`);
process.exit(missed > 0 ? 1 : 0);
