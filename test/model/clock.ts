import { setImmediate as turn } from "node:timers/promises";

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
