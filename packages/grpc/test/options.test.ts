import { expect, it, vi } from "vitest";
import { settingsOf } from "../src/options.js";

// Only the options are checked here, so nothing is bound.
const check = (options: object) => settingsOf({ refresh() {} } as any, options);
const tls = { cert: "a", key: "b", cacert: "c" };

it("listens on loopback by default", () => {
  expect(check({}).address).toMatchObject({ host: "127.0.0.1", port: 8086 });
});

it.each(["127.0.0.1:1", "127.8.9.1:1", "LOCALHOST:1", "[::1]:1", "[0:0:0:0:0:0:0:1]:1"])(
  "allows plaintext on %s",
  (address) => expect(check({ address }).address.port).toBe(1),
);

it.each([":1", "0.0.0.0:1", "[::]:1", "192.0.2.1:1", "127.0.0.1.example:1", "localhost.example:1"])(
  "allows plaintext on %s only when told to",
  (address) => {
    expect(() => check({ address })).toThrow(/--allow-plaintext/);
    expect(() => check({ address, allowPlaintext: "false" })).toThrow(/--allow-plaintext/);
    expect(check({ address, allowPlaintext: true }).tls).toBeUndefined();
    expect(check({ address, tls }).tls).toEqual(tls);
  },
);

it("refuses a misspelt option", () => {
  expect(() => check({ tsl: tls })).toThrow('serve() has no option "tsl". Did you mean tls?');
});

it("outlives a logger that throws", () => {
  const warn = vi.fn(() => {
    throw new Error("The disk is full");
  });
  check({ logger: { warn } }).logger.warn({}, "A problem");
  expect(warn).toHaveBeenCalledWith({}, "A problem");
});
