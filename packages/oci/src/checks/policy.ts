import { shell } from "@nodegroups/core/driver";

/** The condition that narrows `any-user` to one service account's pods. */
const WORKLOAD = [
  "request.principal.type = 'workload'",
  "request.principal.cluster_id = '$CLUSTER_ID'",
  "request.principal.namespace = '$NAMESPACE'",
  "request.principal.service_account = '$SERVICE_ACCOUNT'",
].join(", ");

/**
 * The command that grants these rights. IAM is changed in the home region only. A workload cannot be
 * in a dynamic group, and `any-user` with no condition would give the rights to everyone.
 */
export function policyCommand(
  grants: readonly string[],
  compartmentId: string,
  toWorkload: boolean,
): string {
  const words =
    grants
      .join(" ")
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  const name = ["nodegroups", ...words].join("-");
  // A JSON list, in which the shell fills in only what is in double quotes.
  const subject = toWorkload ? "any-user" : '"$SUBJECT"';
  const condition = toWorkload ? `" where all {${WORKLOAD}}"` : "";
  const statements = grants.map((grant) => {
    const rest = JSON.stringify(` to ${grant} in compartment id ${compartmentId}`).slice(1, -1);
    return `'"Allow '${subject}${shell`${rest}`}${condition}'"'`;
  });
  const create = shell`oci iam policy create --region "$HOME_REGION" --compartment-id ${compartmentId} --name ${name} --description nodegroups`;
  return `${create} --statements '['${statements.join(",")}']'`;
}
