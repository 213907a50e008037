import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { policyCommand } from "../src/checks/policy.js";

test("a workload's rights are granted to its own service account alone", () => {
  const command = policyCommand(["read instances"], "ocid1.compartment.oc1..a", true);
  const env = { CLUSTER_ID: "c", NAMESPACE: "ns", SERVICE_ACCOUNT: "sa", SUBJECT: "unused" };
  const printLast = 'oci() { for last; do :; done; printf %s "$last"; }';
  const statements = execFileSync("/bin/sh", ["-c", `${printLast}\n${command}`], { env });
  expect(JSON.parse(statements.toString())).toEqual([
    "Allow any-user to read instances in compartment id ocid1.compartment.oc1..a where all {" +
      "request.principal.type = 'workload', request.principal.cluster_id = 'c', " +
      "request.principal.namespace = 'ns', request.principal.service_account = 'sa'}",
  ]);
});
