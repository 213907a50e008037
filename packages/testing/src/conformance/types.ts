import type { CloudDriver } from "@nodegroups/core/driver";

export type ConformanceFault =
  /** Launches are accepted, and fail for lack of capacity at `finish()`. */
  | "no-capacity"
  /** Growth is refused at once. */
  | "no-quota"
  /** Deletes are accepted, and fail at `finish()`. */
  | "failing-deletes"
  /** With `parks`: starts are accepted, and fail for lack of capacity at `finish()`. */
  | "failing-starts"
  /** With `parks`: deallocates are accepted, and fail at `finish()`. */
  | "failing-deallocates"
  /** Reads keep showing the group as it is now. */
  | "frozen-reads"
  /** Reads are refused for lack of permission. */
  | "denied-reads"
  | "denied-writes"
  | "throttled-writes"
  /** The next write takes effect, but its reply is lost. */
  | "lost-reply";

/** A driver, and a cloud with one group in which launches and deletes wait for `finish()`. */
export interface ConformanceSubject {
  readonly driver: CloudDriver;
  /** What `min:max:name` calls the group. */
  readonly name: string;
  /** The providerIDs of the VMs that exist, oldest first, whatever reads show. */
  vms(): readonly string[];
  /** The size that the cloud holds, or the number of VMs if it holds none. */
  size(): number;
  /** With `parks`: those of `vms()` that are deallocated. */
  deallocated?(): readonly string[];
  finish(): void | Promise<void>;
  /** Adds running VMs, as another writer would. */
  grow(count: number): void | Promise<void>;
  /** Returns a function that lifts the fault. */
  inject(fault: ConformanceFault): () => void;
  close?(): void | Promise<void>;
}

export interface ConformanceOptions {
  /** Makes a new subject whose group has `size` running VMs. */
  setUp(size: number): ConformanceSubject | Promise<ConformanceSubject>;
  /** Faults that the cloud does not have. The cases that need them are left out. */
  readonly without?: readonly ConformanceFault[];
  /** Adds the cases for `deallocate` and `start`, which must wait for `finish()` too. */
  readonly parks?: boolean;
}

export interface ConformanceCase {
  readonly name: string;
  /** Rejects with an `AssertionError` if the driver does not conform. */
  run(): Promise<void>;
}
