/** One line of the output. */
export interface Result {
  readonly what: string;
  readonly measured: string;
  readonly target?: string;
  /** Absent when there is no target. */
  readonly met?: boolean;
}

export type Row = () => AsyncIterable<Result>;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;
}

export async function repeat<T>(times: number, run: (index: number) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (let index = 0; index < times; index++) results.push(await run(index));
  return results;
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function time(ms: number): string {
  return ms >= 1000 ? `${(ms / 1000).toFixed(2)} s` : `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
}

export function times(ratio: number): string {
  return `${ratio.toFixed(ratio < 5 ? 2 : 1)}x`;
}

export function format({ what, measured, target, met }: Result): string {
  const verdict = met === undefined ? "" : met ? "met" : "MISSED";
  return `  ${verdict.padEnd(7)}${what.padEnd(44)} ${measured}${target ? `  [${target}]` : ""}`;
}
