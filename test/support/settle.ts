import { vi } from "vitest";

/** Refreshes through as many settling times as a lowering can take, on a clock that skips them. */
export async function outwait(provider: { refresh(): Promise<unknown> }) {
  const now = performance.now.bind(performance);
  let skipped = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + skipped);
  try {
    for (; skipped < 400_000; skipped += 121_000) await provider.refresh();
  } finally {
    clock.mockRestore();
  }
}
