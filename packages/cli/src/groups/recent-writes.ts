import type { Journal, NodeGroup } from "@nodegroups/core";

/** The part of a journal's record that is read here. See docs/journal.md. */
interface JournalRecord {
  readonly group: string;
  readonly sent: readonly { serial: number; time: string; size?: number; key?: string }[];
  readonly deletes: readonly { serial: number; key: string }[];
}

/**
 * What earlier runs wrote, from the records that the provider loads. A group's target is that of
 * the cloud's last reading, which may not show those writes yet.
 */
export class RecentWrites {
  readonly #texts = new Map<string, string | undefined>();

  /** The same journal, with its loads noted. */
  watch(journal: Journal): Journal {
    return {
      load: async (name, options) => {
        const text = await journal.load(name, options);
        this.#texts.set(name, text);
        return text;
      },
      save: (...args) => journal.save(...args),
    };
  }

  /** Whether a write of the last `settleMs` is missing from the group's target. */
  lagging(group: NodeGroup, settleMs: number): boolean {
    return [...this.#texts.values()].some((text) => {
      try {
        const record: JournalRecord = JSON.parse(text ?? "");
        return lastPart(record.group) === lastPart(group.id) && lags(record, group, settleMs);
      } catch {
        // The provider warns of a damaged record, and holds its group's writes.
        return false;
      }
    });
  }
}

function lags({ sent, deletes }: JournalRecord, group: NodeGroup, settleMs: number): boolean {
  const recent = sent.filter(({ time }) => Date.now() - Date.parse(time) < settleMs);
  const last = recent.findLast(({ size }) => size !== undefined);
  if (last?.size !== undefined) {
    const deletedSince = deletes.filter(({ serial }) => serial > last.serial).length;
    return group.targetSize() > last.size || group.targetSize() < last.size - deletedSince;
  }
  const vms = [...group.instances().map(({ id }) => id), ...deletes.map(({ key }) => key)];
  const known = new Set(vms.map(lastPart));
  return recent.some(({ key }) => key === undefined || !known.has(lastPart(key)));
}

/** Keys and ids are spelt differently, but end alike. A mix-up of two groups only costs a wait. */
function lastPart(id: string): string {
  return id.slice(id.lastIndexOf("/") + 1).toLowerCase();
}
