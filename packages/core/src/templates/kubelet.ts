import type { Taint } from "../contract/provider.js";
import { parseCount } from "../parse/numbers.js";
import { unquote } from "../parse/text.js";

type Pairs = Readonly<Record<string, string>>;

/** What a kubelet's flags say about its node. Plain JSON, with no other flag in it. */
export interface KubeletSettings {
  readonly labels: Pairs;
  readonly taints: readonly Taint[];
  readonly maxPods?: number | undefined;
  /** Amounts held back from pods, by resource: quantities, or percentages of the capacity. */
  readonly reserved: readonly Pairs[];
}

const EVICTION_SIGNALS: Pairs = {
  "memory.available": "memory",
  "nodefs.available": "ephemeral-storage",
};

/** `key[=value]:Effect`, or undefined. */
export function parseTaint(text: string): Taint | undefined {
  const [, key, value, effect] =
    /^([^=:\s]+)(?:=([^=:\s]*))?:(NoSchedule|PreferNoSchedule|NoExecute)$/.exec(text.trim()) ?? [];
  if (!key) return undefined;
  return { key, value: value ?? "", effect: effect as Taint["effect"] };
}

/** `k=v,k2=v2`. An entry without a key or the separator is passed over. */
export function parsePairs(text: string, separator = "="): Record<string, string> {
  const pairs = text.split(",").flatMap((entry) => {
    const at = entry.indexOf(separator);
    const key = entry.slice(0, Math.max(at, 0)).trim();
    return key ? [[key, entry.slice(at + 1).trim()] as const] : [];
  });
  return Object.fromEntries(pairs);
}

/** Reads a kubelet command line. Flags may repeat, and one bad entry does not spoil the others. */
export function parseKubeletArgs(args: string): KubeletSettings {
  const words = (args.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map(unquote);
  const values = (flag: string): string[] =>
    words.flatMap((word, at) => {
      if (word === flag) return [words[at + 1] ?? ""];
      return word.startsWith(`${flag}=`) ? [unquote(word.slice(flag.length + 1))] : [];
    });
  const list = (flag: string): string => values(flag).join(",");
  const evictions = Object.entries(parsePairs(list("--eviction-hard"), "<")).flatMap(
    ([signal, amount]) =>
      Object.hasOwn(EVICTION_SIGNALS, signal) ? [[EVICTION_SIGNALS[signal], amount]] : [],
  );
  return {
    labels: parsePairs(list("--node-labels")),
    taints: list("--register-with-taints")
      .split(",")
      .flatMap((entry) => parseTaint(entry) ?? []),
    maxPods: parseCount(values("--max-pods").at(-1) ?? ""),
    reserved: [
      parsePairs(list("--kube-reserved")),
      parsePairs(list("--system-reserved")),
      Object.fromEntries(evictions),
    ],
  };
}
