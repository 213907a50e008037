import { finder } from "../gate/state.js";
import { allMembers, type Books, targetSize } from "./ledger.js";
import { hasRun } from "./observe.js";

/** What a read shows that our own writes do not explain. */
export function outsideChanges(
  before: Books,
  after: Books,
): { readonly lost: readonly string[]; readonly from: number; readonly to: number } {
  const ours = finder(before.gate.deletes.filter(({ serial }) => serial > 0));
  const [listed, departed] = [finder(after.ledger.members), finder(before.ledger.departed)];
  const lost = (before.ledger.members ?? []).filter((vm) => hasRun(vm) && !listed(vm) && !ours(vm));

  const size = ({ ledger }: Books): number =>
    allMembers(ledger).filter((vm) => vm.state !== "deleting" && !ours(vm)).length +
    ledger.placeholders.filter(({ held, key }) => held || key).length;
  const by = size(after) - size(before);
  // A lost reply, a failed launch or a slower replica moves the count too.
  const explained =
    by > 0
      ? before.gate.sent.some(({ size, key }) =>
          size === undefined ? !key : size >= after.gate.size,
        ) || after.ledger.members?.some(departed)
      : lost.length === 0 &&
        before.ledger.placeholders.some(({ error }) => error) &&
        before.gate.size === after.gate.size;
  const to = targetSize(after);
  return { lost: lost.map(({ id }) => id), from: explained ? to : Math.max(0, to - by), to };
}
