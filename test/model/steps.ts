import type { Behaviour, Fault, LaunchFault } from "@nodegroups/testing";
import fc from "fast-check";
import type { Kind } from "../support/kinds.js";
import { LATE_MS } from "./races.js";

/** What a caller does. Nodes are picked by their place in `instances()`. */
export type Action = { defer: boolean; other: boolean } & (
  | { do: "increase" | "decrease"; by: number }
  | { do: "delete"; picks: number[] }
  | { do: "delete-failed" | "delete-again" }
  | { do: "refresh"; full: boolean }
);

export type Step =
  | Action
  /** The reply to one of their reads is held back for some turns of the event loop. */
  | { do: "together"; actions: Action[]; heldRead: number; turns: number }
  | { do: "restart" | "fall-silent" }
  | { do: "wait"; seconds: number }
  | { do: "finish"; count: number }
  | { do: "behave"; as: Behaviour }
  | { do: "fail-saves"; count: number }
  | { do: "inject"; fault: Fault }
  | { do: "evict" | "stop-outside"; pick: number }
  | { do: "grow-outside"; by: number };

export interface Sequence {
  min: number;
  /** The group starts this far above its minimum, and this far below its maximum. */
  above: number;
  below: number;
  behaviour: Behaviour;
  lowering: "settled" | "never";
  /** With one, an action marked `other` is a second process's. */
  journal: boolean;
  /** The most VMs to park, where there is a journal and the driver can. */
  parks: number;
  steps: Step[];
}

const oneOf = fc.constantFrom;
const upTo = (max: number, min = 0) => fc.integer({ min, max });
const step = <T extends Step["do"], F>(name: T, fields: { [K in keyof F]: fc.Arbitrary<F[K]> }) =>
  fc.record(fields).map((values) => ({ do: name, ...values }));
const weighted = <T>(...choices: [number, fc.Arbitrary<T>][]) =>
  fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));

const how = { defer: oneOf(false, false, true), other: oneOf(false, false, false, false, true) };
const action = weighted<Action>(
  [5, step("refresh", { ...how, full: fc.boolean() })],
  [6, step("increase", { ...how, by: upTo(3, 1) })],
  [2, step("decrease", { ...how, by: upTo(2, 1) })],
  [5, step("delete", { ...how, picks: fc.array(upTo(11), { minLength: 1, maxLength: 3 }) })],
  [2, step("delete-failed", how)],
  [1, step("delete-again", how)],
);

const launchFailure: fc.Arbitrary<LaunchFault | undefined> = fc.option(
  fc.record({ deliver: upTo(1), leavesFailed: fc.boolean() }, { noNullPrototype: true }),
  { nil: undefined, freq: 3 },
);

const change = fc.oneof(
  launchFailure.map((value): Behaviour => ({ launchFailure: value })),
  oneOf<Behaviour>(
    { deletes: "succeed" },
    { deletes: "fail" },
    { deletes: "stick" },
    { deallocates: "fail", starts: "fail" },
    { deallocates: "succeed", starts: "succeed" },
    { quota: 4 },
    { quota: Infinity },
  ),
);

const fault = oneOf<Fault>(
  { method: "write", effect: "reset", applied: true, times: 1 },
  { method: "write", effect: "reset", applied: true, times: 2 },
  { method: "write", effect: "reset", times: 1 },
  { method: "write", effect: "reset", times: 2 },
  { method: "write", status: 500, applied: true, times: 1 },
  { method: "write", effect: "reset", applied: true, skip: 1, times: 1 },
  { method: "write", status: 503, applied: true, times: 1 },
  { method: "write", landsAfter: LATE_MS, times: 1 },
  { method: "write", landsAfter: LATE_MS, times: 2 },
  { method: "write", landsAfter: 2, status: 504, times: 2 },
  { method: "write", status: 429, times: 1 },
  { method: "write", status: 429, retryAfterSeconds: 15, times: 1 },
  { method: "GET", path: /poll|operations|workRequests\//, status: 401, times: 4 },
  { method: "GET", status: 429, times: 7 },
  { method: "GET", status: 500, skip: 1, times: 5 },
  { method: "GET", effect: "reset", skip: 2, times: 9 },
);

const CHOICES: [weight: number, fc.Arbitrary<Step>][] = [
  [20, action],
  [
    3,
    step("together", {
      actions: fc.array(action, { minLength: 2, maxLength: 3 }),
      heldRead: upTo(4),
      turns: oneOf(0, 5, 60),
    }),
  ],
  [1, step("restart", {})],
  [1, step("fall-silent", {})],
  [6, step("wait", { seconds: oneOf(2, 10, 50, 130) })],
  [1, step("wait", { seconds: oneOf(130, 130, 650) })],
  [4, step("finish", { count: oneOf(99, 1) })],
  [3, step("behave", { as: change })],
  [3, step("behave", { as: oneOf({ lagMs: 80_000 }, { lagMs: 30_000 }, { lagMs: 0 }) })],
  [1, step("fail-saves", { count: upTo(2, 1) })],
  [4, step("inject", { fault })],
  [1, step("evict", { pick: upTo(11) })],
  [1, step("stop-outside", { pick: upTo(11) })],
  [1, step("grow-outside", { by: upTo(2, 1) })],
];

/** Most sequences start in trouble, which a short one would seldom get into by chance. */
const opening = fc.subarray<Step>([
  { do: "behave", as: { lagMs: 80_000 } },
  { do: "behave", as: { deletes: "fail" } },
]);

export const sequences = ({ mayBeRelative }: Kind): fc.Arbitrary<Sequence> =>
  fc.record(
    {
      min: upTo(2),
      above: upTo(4),
      below: upTo(6),
      lowering: oneOf("settled", "settled", "settled", "never"),
      journal: oneOf(true, true, false),
      parks: oneOf(0, 0, 0, 1, 3),
      behaviour: fc
        .record(
          {
            operationMs: oneOf(Infinity, 0, 40_000),
            sizeDrops: mayBeRelative
              ? oneOf("accepted", "completed", "never")
              : oneOf("accepted", "completed"),
            relativeSizes: mayBeRelative ? oneOf(true, true, false) : oneOf(false),
            busyDuring: oneOf(false, false, false, "resize", "any"),
            vmsAppear: oneOf("accepted", "completed"),
            repeatedDelete: oneOf("ignored", "refused", "decrements"),
            preempts: oneOf(false, false, "dropped", "done"),
            lags: oneOf("all", "all", "size", "members"),
            deletesBumpEtag: fc.boolean(),
            reuseIds: fc.boolean(),
            launchFailure,
          },
          { noNullPrototype: true },
        )
        // Pre-emption is Azure's, and only OKE might lower the size again for a repeated delete.
        .filter(({ preempts, repeatedDelete }) => !preempts || repeatedDelete !== "decrements"),
      steps: fc
        .tuple(opening, fc.array(weighted(...CHOICES), { maxLength: 30, size: "max" }))
        .map((parts) => parts.flat()),
    },
    { noNullPrototype: true },
  );
