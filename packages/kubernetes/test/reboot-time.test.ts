import { safeRebootTime } from "@nodegroups/kubernetes";
import fc from "fast-check";
import { expect, test } from "vitest";

test.each([
  [{ workers: 2, watchdogSeconds: 10 }, 130],
  [
    {
      workers: 20,
      watchdogSeconds: 25,
      maxApiErrorThreshold: 4,
      apiCheckIntervalSeconds: 25,
      apiServerTimeoutSeconds: 7,
      peerDialTimeoutSeconds: 11,
      peerRequestTimeoutSeconds: 13,
    },
    351,
  ],
  [{ workers: 0, watchdogSeconds: 0 }, 120],
  [{ workers: 6 }, 180],
  [{ workers: 7 }, 186],
  [{ workers: 20 }, 234],
  [{ workers: 42 }, 318],
  [{ workers: 1000 }, 294],
])("%j needs %i s", (input, seconds) => {
  expect(safeRebootTime(input)).toStrictEqual({
    calculatedSeconds: seconds,
    effectiveSeconds: seconds,
  });
});

test("a peer request takes at least the API timeout plus 2 s", () => {
  expect(safeRebootTime({ workers: 20, apiServerTimeoutSeconds: 20 }).calculatedSeconds).toBe(384);
});

test.each([43, 53])("with %i workers, the sick node's peers need more batches", (workers) => {
  expect(safeRebootTime({ workers }).calculatedSeconds).toBe(318);
});

test("fractions of a second round up", () => {
  expect(safeRebootTime({ workers: 7, peerDialTimeoutSeconds: 5.01 }).calculatedSeconds).toBe(187);
});

test("a configured time that is too low is kept, overruled and warned of", () => {
  expect(safeRebootTime(Object.freeze({ workers: 42, configuredSeconds: 300 }))).toEqual({
    calculatedSeconds: 318,
    configuredSeconds: 300,
    effectiveSeconds: 318,
    warning: expect.stringMatching(/300 s.*318 s/),
  });
});

test.each([318, 600])("a configured time of %i s is used as it is", (configuredSeconds) => {
  expect(safeRebootTime({ workers: 42, configuredSeconds })).toStrictEqual({
    calculatedSeconds: 318,
    configuredSeconds,
    effectiveSeconds: configuredSeconds,
  });
});

test("no configured time is refused, or shortens the wait", () => {
  fc.assert(
    fc.property(fc.nat(5000), fc.nat(1000), (workers, configuredSeconds) => {
      const { calculatedSeconds } = safeRebootTime({ workers });
      const time = safeRebootTime({ workers, configuredSeconds });
      expect(time.effectiveSeconds).toBe(Math.max(calculatedSeconds, configuredSeconds));
      expect("warning" in time).toBe(configuredSeconds < calculatedSeconds);
    }),
    { seed: 1 },
  );
});

test.each([
  ["workers", -1],
  ["workers", 1.5],
  ["workers", undefined],
  ["watchdogSeconds", Number.NaN],
  ["configuredSeconds", "300"],
  ["configuredSeconds", Number.POSITIVE_INFINITY],
  ["maxApiErrorThreshold", 0],
  ["apiCheckIntervalSeconds", 0.5],
])("%s of %s is refused by name", (name, value) => {
  expect(() => safeRebootTime({ workers: 3, [name]: value })).toThrow(
    expect.objectContaining({ code: "invalid-argument", message: expect.stringContaining(name) }),
  );
});
