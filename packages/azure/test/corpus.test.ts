import { expect, test } from "vitest";
import { azureCorpus } from "../../../test/support/samples.js";
import { isAcceptance } from "../src/arm/operations.js";
import { allows } from "../src/checks/grants.js";
import { LINKED_RIGHTS, RIGHTS, roleWith } from "../src/checks/rights.js";

test("every recorded reply to a write is an acceptance", (context) => {
  const { writes } = azureCorpus(context);
  for (const { from, method, path, status, headers, body } of writes) {
    const reply = { status, headers, body: body ?? undefined };
    expect(isAcceptance(reply, { method: method.toLowerCase(), path }), from).toBe(true);
  }
});

test("each role that doctor says to grant has the action", (context) => {
  const needs = [
    ...RIGHTS.map(({ action }) => [action, roleWith(action, "own")]),
    ...LINKED_RIGHTS.map(({ type, verb }) => [
      `${type}/${verb}`,
      roleWith(`${type}/${verb}`, "linked"),
    ]),
  ];
  for (const [action, role] of needs) {
    const { permissions } = azureCorpus(context).roles.find(({ name }) => name === role);
    expect(allows(permissions, action), `${role}: ${action}`).toBe(true);
  }
});
