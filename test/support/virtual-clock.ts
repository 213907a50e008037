import { setImmediate as turn } from "node:timers/promises";
import type { Call, CloudDriver, Operation, Send } from "@nodegroups/core/driver";

interface Timer {
  at: number;
  fire(): void;
  ref(): Timer;
  unref(): Timer;
  refresh(): Timer;
}

/** Time that passes only when it is told to, and never while a request is on the wire. */
export class VirtualClock {
  now = 0;
  /** Requests that have not been answered. */
  busy = 0;
  readonly #timers = new Set<Timer>();
  #random = 1;

  /** Takes over this process's clocks, timers and jitter. Returns a function that gives them back. */
  install() {
    const real = { setTimeout, clearTimeout };
    const [dateNow, performanceNow, random] = [Date.now, performance.now, Math.random];
    const epoch = Date.now();
    Date.now = () => epoch + Math.floor(this.now);
    performance.now = () => this.now;
    Math.random = () => {
      this.#random = (this.#random * 48_271) % 2_147_483_647;
      return this.#random / 2_147_483_647;
    };
    const set = (run: (...args: unknown[]) => void, ms = 0, ...args: unknown[]) => {
      const self = () => timer;
      const at = this.now + Math.max(1, Math.ceil(ms));
      const timer: Timer = { at, fire: () => run(...args), ref: self, unref: self, refresh: self };
      this.#timers.add(timer);
      return timer;
    };
    const clear = (timer: any) => this.#timers.delete(timer) || (timer && real.clearTimeout(timer));
    Object.assign(globalThis, { setTimeout: set, clearTimeout: clear });
    return () => {
      Object.assign(globalThis, real);
      [Date.now, performance.now, Math.random] = [dateNow, performanceNow, random];
    };
  }

  /** The driver, with time standing still while any of its requests is on the wire. */
  holdFor(driver: CloudDriver): CloudDriver {
    const held =
      <A extends unknown[], T>(send: (...args: A) => Promise<T>) =>
      async (...args: A): Promise<T> => {
        this.busy++;
        try {
          return await send(...args);
        } finally {
          this.busy--;
        }
      };
    const calls = new WeakMap<Call, Call>();
    const wrap = (value: any): unknown => {
      if (typeof value?.pages !== "function") return value;
      const call: Call = value;
      const own: Call = calls.get(call) ?? {
        logger: call.logger,
        read: <T>(name: string, send: Send<T>, how: any) => call.read(name, held(send), how),
        pages: (name, send) => call.pages(name, held(send)),
        write: (name, send) => call.write(name, held(send)),
      };
      calls.set(call, own);
      return own;
    };
    const followed = (result: Operation | undefined): unknown =>
      result?.poll
        ? { ...result, poll: (call: Call) => result.poll?.(wrap(call) as Call) }
        : result;
    const members = Object.entries(driver).map(([name, member]) => {
      const method = (...args: unknown[]) => {
        const result = member(...args.map(wrap));
        return result instanceof Promise ? result.then(followed) : followed(result);
      };
      return [name, typeof member === "function" ? method : member];
    });
    return Object.fromEntries(members);
  }

  /** So that a sequence plays the same each time. */
  reset() {
    this.#timers.clear();
    this.#random = 1;
  }

  async idle() {
    do await turn();
    while (this.busy > 0);
  }

  async pass(ms: number) {
    const end = this.now + ms;
    for (;;) {
      await this.idle();
      let next: Timer | undefined;
      for (const timer of this.#timers)
        if (timer.at <= end && timer.at < (next?.at ?? Infinity)) next = timer;
      if (!next) break;
      this.#timers.delete(next);
      this.now = Math.max(this.now, next.at);
      next.fire();
    }
    this.now = end;
  }

  /** Lets time pass until the work has ended. */
  async finish<T>(work: Promise<T>) {
    let ended = false;
    const watched = work.finally(() => (ended = true));
    watched.catch(() => {});
    await this.idle();
    for (let n = 0; !ended; n++) {
      if (n === 3000) throw new Error("It never ended");
      await this.pass(200);
    }
    return watched;
  }
}
