import type { Fault, RecordedCall } from "./types.js";

type Query = RecordedCall["query"];

export class Faults {
  readonly #entries = new Set<{ readonly fault: Fault; seen: number }>();

  add(fault: Fault): () => void {
    const entry = { fault, seen: 0 };
    this.#entries.add(entry);
    return () => void this.#entries.delete(entry);
  }

  clear(): void {
    this.#entries.clear();
  }

  /** The fault that hits this request, if any. */
  take(method: string, path: string, query: Query = {}): Fault | undefined {
    for (const entry of this.#entries) {
      if (!matches(entry.fault, method, path, query)) continue;
      const { skip = 0, times = Infinity } = entry.fault;
      const hit = ++entry.seen - skip;
      if (hit >= times) this.#entries.delete(entry);
      if (hit > 0 && hit <= times) return entry.fault;
    }
    return undefined;
  }
}

function matches(fault: Fault, method: string, path: string, query: Query): boolean {
  if (fault.method === "write" ? method === "GET" : fault.method && fault.method !== method) {
    return false;
  }
  const wanted = Object.entries(fault.query ?? {});
  return has(path, fault.path ?? "") && wanted.every(([name, part]) => has(query[name], part));
}

function has(text: string | undefined, part: string | RegExp): boolean {
  if (text === undefined) return false;
  if (typeof part === "string") return text.toLowerCase().includes(part.toLowerCase());
  return text.search(part) >= 0;
}

/** Whether the connection closes with no reply. A late request has none, unless it names one. */
export function isDropped({ effect, landsAfter, status }: Fault): boolean {
  return effect === "reset" || (landsAfter !== undefined && status === undefined);
}

export function landLate({ landsAfter }: Fault, land: () => void): void {
  if (typeof landsAfter === "number") setTimeout(land, landsAfter).unref();
  else landsAfter?.then(land, land);
}
