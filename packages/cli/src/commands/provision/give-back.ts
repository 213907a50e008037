import type { Provider } from "@nodegroups/core";
import { plural } from "@nodegroups/core/internal";
import type { Context } from "../../command.js";
import { refreshUntil } from "../../groups/wait.js";
import type { Share } from "./view.js";

/**
 * A size may be lowered only once no VM can still arrive, and a withdrawal is forgotten when the
 * command ends. So it stays for that, for up to `waitMs`, and says what is left to do.
 */
export async function giveBack(
  context: Context,
  provider: Provider,
  shares: readonly Share[],
  waitMs: number,
): Promise<void> {
  const pending = (): string | undefined => {
    const names = shares.flatMap(({ group, name }) => {
      const { withdrawn, refusal, writes } = group.control.backlog();
      const waits = writes.length > 0 || (withdrawn?.never === false && !refusal);
      return waits && provider.nodeGroups().includes(group) ? name : [];
    });
    if (names.length === 0) return undefined;
    return `giving back what ${names.join(", ")} did not deliver, once no VM can still arrive`;
  };
  if (waitMs > 0) await refreshUntil(context, provider, waitMs, pending);
  context.progress.stop();

  for (const { group, name } of shares) {
    const { withdrawn, refusal, writes } = group.control.backlog();
    if (writes.length > 0) {
      const look = context.suggest.command("nodes", name);
      context.logger.warn({}, `Failed VMs may be left in ${name}. To see them, run: ${look}`);
    }
    if (!withdrawn) continue;
    const left = `The size of ${name} still counts ${plural(withdrawn.nodes, "unmet node")}`;
    const retry = context.suggest.command("scale", name, "--by", `-${withdrawn.nodes}`, "--wait");
    const why = refusal ? `. ${refusal.message}` : ".";
    context.logger.warn(
      {},
      withdrawn.never
        ? `${left}, because ${withdrawn.reason}.`
        : `${left}${why} To lower it, run: ${retry}`,
    );
  }
}
