import type { Check } from "../contract/checks.js";
import type { ErrorCode } from "../contract/errors.js";
import type { Cloud } from "../discovery/cloud.js";
import { plural, printable } from "../parse/text.js";
import { orOk } from "./findings.js";

const FIXES: Partial<Record<ErrorCode, string>> = {
  "permission-denied": "Check the credential, and grant it the right to read this.",
  "not-found": "Correct the name or id, or grant the right to read it.",
  "invalid-config": "Correct that setting.",
  conflict: "Name the group by its id.",
  throttled: "Check again later, or lower the rate of other calls to this cloud.",
};

/** Exclusions of a group that a spec was meant to select. */
const UNINTENDED: Readonly<Record<string, Pick<Check, "id" | "status" | "fix">>> = {
  "invalid-bounds": { id: "discovery", status: "warn", fix: "Correct its tags, or the spec." },
  "tags-disagree": { id: "discovery", status: "warn", fix: "Give all its VMs the same tags." },
  "invalid-template": { id: "template", status: "fail", fix: "Correct its VM template." },
};

/** What the last refresh could not read, and the specs that it found nothing for. */
export function discoveryChecks(cloud: Cloud): readonly Check[] {
  const { client, problems } = cloud;
  const groups = cloud.groups();
  const unread = problems.map(
    ({ scope, code, message }): Check => ({
      id: "discovery",
      subject: scope,
      status: "fail",
      message: `What is here will not be scaled. ${message}`,
      fix: FIXES[code] ?? "Check the endpoint and the network, and check again.",
    }),
  );
  // After a failed read, a spec may well match what was missed.
  const idle = (problems.length > 0 ? [] : client.specs)
    .filter(({ text }) => !groups.some(({ state }) => state.match.matchedBy.includes(text)))
    .map(
      ({ text }): Check => ({
        id: "discovery",
        subject: text,
        status: groups.length > 0 ? "warn" : "fail",
        message: "This spec matches no group of its own, so it will scale nothing.",
        fix: "Correct the spec or the groups' tags. To see why each is left out, run `nodegroups discover`.",
      }),
    );
  const leftOut = cloud.allIgnored().flatMap(({ id: subject, code, reason }): Check[] => {
    const { id, status, fix } = UNINTENDED[code] ?? {};
    const message = `It is left out, and will not be scaled: ${printable(reason).replace(/\.$/, "")}.`;
    return id && status ? [{ id, subject, status, message, fix }] : [];
  });
  const message = `Found ${plural(groups.length, "group")}.`;
  return orOk([...unread, ...idle, ...leftOut], {
    id: "discovery",
    subject: client.cloud,
    message,
  });
}
