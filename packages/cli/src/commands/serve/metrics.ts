import type { HistoryEntry } from "@nodegroups/core";
import type { GrpcServer } from "@nodegroups/grpc";
import { Gauge, type Registry } from "prom-client";

/** The autoscaler leaves a failing group alone for up to this long, so a lasting denial recurs by then. */
const DENIAL_SHOWS_MS = 30 * 60_000;

/** What only the server knows. It is undefined while it starts. */
export function addServerMetrics(registry: Registry, server: () => GrpcServer | undefined): void {
  const add = (
    name: string,
    help: string,
    labelNames: readonly string[],
    fill: (gauge: Gauge) => void,
  ): Gauge =>
    new Gauge({
      name: `nodegroups_${name}`,
      help,
      labelNames,
      registers: [registry],
      collect() {
        this.reset();
        fill(this);
      },
    });
  add("ready", "1 if the server is ready.", [], (gauge) => gauge.set(server()?.ready ? 1 : 0));
  add("standby", "1 if no autoscaler is calling.", [], (gauge) =>
    gauge.set(server()?.standby ? 1 : 0),
  );
  add("group_offered", "1 if the autoscaler is told of the group.", ["cloud", "group"], (gauge) => {
    for (const { cloud, id, leftOut } of server()?.status().groups ?? []) {
      gauge.labels(cloud, id).set(leftOut ? 0 : 1);
    }
  });
  add(
    "group_write_denied",
    "1 for 30 minutes after a write was denied.",
    ["cloud", "group"],
    (gauge) => {
      for (const { cloud, id, history } of server()?.status().groups ?? []) {
        const denied = history.some((entry) => entry.ageMs < DENIAL_SHOWS_MS && isDenial(entry));
        gauge.labels(cloud, id).set(Number(denied));
      }
    },
  );
}

/** OCI denies with a 404. Its group is still listed, so it is the right that is missing. */
function isDenial({ code, message = "" }: HistoryEntry): boolean {
  return code === "permission-denied" || message.includes("NotAuthorizedOrNotFound");
}
