import type { CloudDriver, Exchange } from "../contract/driver.js";
import type { TrialResult } from "./run.js";
import { Scrubber } from "./scrub.js";

const VERSION = 1;

/** The exchanges with some clouds. Each is scrubbed as it arrives. */
export class Recording {
  readonly #scrub = new Scrubber();
  readonly #startedAt = performance.now();
  readonly #exchanges: object[] = [];

  constructor(clouds: readonly CloudDriver[]) {
    for (const driver of clouds) driver.observe?.((one) => this.#add(driver.cloud, one));
  }

  /** The file's contents. Evidence and errors are left out, since they may quote the cloud. */
  text(result: TrialResult | undefined): string {
    const record = {
      format: "nodegroups-trial",
      version: VERSION,
      kind: result?.kind,
      assumptions: result?.assumptions.map(({ id, result }) => ({ id, result })) ?? [],
      exchanges: this.#exchanges,
    };
    return `${JSON.stringify(record, undefined, 2)}\n`;
  }

  #add(cloud: string, { startedAt, request, reply }: Exchange): void {
    const scrub = this.#scrub;
    this.#exchanges.push({
      cloud,
      atMs: Math.round(startedAt - this.#startedAt),
      tookMs: Math.round(performance.now() - startedAt),
      request: {
        method: request.method,
        url: scrub.url(request.url),
        headers: scrub.headers(request.headers),
        body: scrub.body(request.body),
      },
      reply: reply && {
        status: reply.status,
        headers: scrub.headers(reply.headers),
        body: scrub.body(reply.text),
      },
    });
  }
}
