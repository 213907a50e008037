import { NodeGroupsError } from "@nodegroups/core";
import { endsWithin } from "@nodegroups/core/internal";
import type { Standby } from "./state/standby.js";
import type { Caller, Handlers } from "./wire/service.js";
import { timeAllowed } from "./writes/in-time.js";

type Handler = (request: never, caller: Caller) => unknown;

/** Their answers do not age, and must not fail. */
const TIMELESS = new Set<string>([
  "cleanup",
  "gPULabel",
  "getAvailableGPUTypes",
  "pricingNodePrice",
  "pricingPodPrice",
] satisfies (keyof Handlers)[]);

/** Tells `standby` of every call, and has a standby take over before it answers. */
export function whenAwake(handlers: Handlers, standby: Standby): Handlers {
  async function takeOver(caller: Caller): Promise<void> {
    await endsWithin(standby.wake(), timeAllowed(caller));
    if (!standby.on && !caller.cancelled) return;
    throw new NodeGroupsError("not-ready", "This standby is taking over, and reading the groups.");
  }

  const wrap =
    (name: string, handler: Handler): Handler =>
    (request, caller) => {
      standby.heard();
      const answer =
        standby.on && !TIMELESS.has(name)
          ? takeOver(caller).then(() => handler(request, caller))
          : handler(request, caller);
      return answer instanceof Promise ? standby.during(answer) : answer;
    };
  const entries = Object.entries<Handler>(handlers);
  return Object.fromEntries(entries.map(([name, one]) => [name, wrap(name, one)])) as Handlers;
}
