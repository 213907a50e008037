import type { Behaviour, CloudControls } from "../engine/types.js";

export interface RecordedCall {
  readonly method: string;
  /** Decoded, without the query. */
  readonly path: string;
  readonly query: Readonly<Record<string, string>>;
  /** In lower case, without `authorization`. */
  readonly headers: Readonly<Record<string, string>>;
  readonly body: unknown;
  /** Undefined until it is answered, and for ever if the reply is lost. */
  readonly status: number | undefined;
  readonly at: number;
}

export interface Fault {
  /** Default: any. `write` is anything but GET. */
  readonly method?: "GET" | "PUT" | "PATCH" | "POST" | "DELETE" | "write";
  /** A part of the path in any letter case, or a pattern. Default: any. */
  readonly path?: string | RegExp;
  /** Over HTTP: the values of query parameters, each matched like `path`. Default: any. */
  readonly query?: Readonly<Record<string, string | RegExp>>;
  /** How many requests it hits. Default: all, until it is lifted. */
  readonly times?: number;
  /** How many matching requests pass first. */
  readonly skip?: number;
  /** The cloud acts on the request before the fault replaces its reply. */
  readonly applied?: boolean;
  /** It acts on it only after these milliseconds or this promise. The sender gets no reply, or `status`. */
  readonly landsAfter?: number | Promise<unknown>;
  /** `reset` closes the connection, `hang` never answers, `endless` always offers another page. */
  readonly effect?: "reset" | "hang" | "endless";
  /** Answers with an error in the cloud's format. `code` defaults to its usual one for the status. */
  readonly status?: number;
  readonly code?: string;
  readonly message?: string;
  readonly retryAfterSeconds?: number;
  readonly headers?: Readonly<Record<string, string>>;
  /** Replaces the whole body. A string is sent as it is. */
  readonly body?: unknown;
  /** Holds the request until this settles, then goes on. */
  readonly until?: Promise<unknown>;
}

export interface SimulatorOptions {
  /** Default: any free port. */
  readonly port?: number;
  /** The least time that every reply takes. Default: 0. */
  readonly latencyMs?: number;
  /** The most items on a page. Default: 200 on Azure, 100 on OCI. */
  readonly pageSize?: number;
  /** Whether to keep `calls`. Default: true. */
  readonly logCalls?: boolean;
  /** What every group starts with. */
  readonly behaviour?: Behaviour;
}

export interface Simulator extends CloudControls {
  /** `http://127.0.0.1:<port>` */
  readonly url: string;
  /** These can be changed at any time. */
  readonly settings: { latencyMs: number; pageSize: number; logCalls: boolean };
  readonly calls: readonly RecordedCall[];
  /** Counted even when the log is off. */
  readonly stats: {
    readonly calls: number;
    readonly throttled: number;
    readonly peakInFlight: number;
  };
  /** The calls that are not GETs. */
  writes(): RecordedCall[];
  /** Empties `calls` and zeroes `stats`. */
  clearCalls(): void;
  /** Returns a function that lifts the fault. The first fault that matches a request wins. */
  inject(fault: Fault): () => void;
  clearFaults(): void;
  /**
   * Writes configuration files into `directory`, and returns the variables that lead a child
   * process here. Do not pass them as a driver's `env`: the SDKs read only `process.env`, and would
   * look for real credentials. In this process, use `options`.
   */
  environment(directory: string): Promise<Record<string, string>>;
  close(): Promise<void>;
}
