/** The client of an imaginary cloud, whose racks hold servers. A real driver would use an SDK. */
export interface RackApi {
  listRacks(signal: AbortSignal): Promise<Rack[]>;
  getRack(name: string, signal: AbortSignal): Promise<Rack>;
  /** The size is absolute. A stale `version` is refused with 412. */
  resize(
    name: string,
    size: number,
    version: string | undefined,
    signal: AbortSignal,
  ): Promise<void>;
  /** Lowers the size too. */
  destroy(name: string, server: string, signal: AbortSignal): Promise<void>;
}

export interface Rack {
  name: string;
  size: number;
  version: string;
  cores: number;
  memoryGiB: number;
  servers: { id: string; state: "booting" | "up" | "destroying" }[];
  /** Why the last resize fell short. */
  lastError?: { code: string; message: string };
}

export class ApiError extends Error {
  readonly status: number;
  readonly code: string;

  constructor(status: number, code: string) {
    super(`The rack API answered ${status} ${code}.`);
    this.status = status;
    this.code = code;
  }
}
