import type { Logger } from "@nodegroups/core";
import {
  type Call,
  type Exchange,
  invalidConfig,
  observed,
  Renewal,
  type Send,
} from "@nodegroups/core/driver";
import { loadCredential } from "../auth/credential.js";
import { shared } from "../auth/shared.js";
import { type Credential, isSame, type SigningKey, tenancyOf } from "../auth/signature.js";
import { checkRegion, type OciOptions } from "../config/options.js";
import { loadSettings, type Settings } from "../config/settings.js";
import type { Network } from "./network.js";
import type { SdkClient, Service } from "./services.js";
import { exchange } from "./transport.js";

interface Page<T> {
  readonly items: readonly T[];
  readonly opcNextPage?: string | undefined;
}

export type Reader = Pick<Call, "logger" | "read">;

type Run<C> = <T>(
  operation: string,
  signal: AbortSignal,
  use: (client: C) => Promise<T>,
) => Promise<T>;

/** Sends the SDK's operations through a `Call`. Credentials stay in private fields. */
export class Api {
  observer: ((exchange: Exchange) => void) | undefined;
  readonly #options: OciOptions;
  readonly #services = new Map<unknown, Promise<unknown>>();
  readonly #renewal = new Renewal();
  #settings: Promise<Settings> | undefined;
  #lastKey: SigningKey | undefined;
  #credential: Send<Credential> | undefined;

  constructor(options: OciOptions) {
    this.#options = options;
  }

  async read<C extends SdkClient, T>(
    call: Reader,
    service: Service<C>,
    operation: string,
    use: (client: C) => Promise<T>,
    options?: { readonly retry?: boolean },
  ): Promise<T> {
    const run = await this.#open(service, call.logger);
    return call.read(operation, (signal) => run(operation, signal, use), options);
  }

  /** `page` is ready for a query, which the SDK does not encode. */
  async pages<C extends SdkClient, T>(
    call: Call,
    service: Service<C>,
    operation: string,
    use: (client: C, page: string | undefined) => Promise<Page<T>>,
  ): Promise<T[]> {
    const run = await this.#open(service, call.logger);
    return call.pages(operation, async (page, signal) => {
      const reply = await run(operation, signal, (client) =>
        use(client, page && encodeURIComponent(page)),
      );
      return { items: reply.items, next: reply.opcNextPage };
    });
  }

  async write<C extends SdkClient, T>(
    call: Call,
    service: Service<C>,
    operation: string,
    use: (client: C) => Promise<T>,
  ): Promise<T> {
    const run = await this.#open(service, call.logger);
    return call.write(operation, (signal) => run(operation, signal, use));
  }

  /** A file that is mended later is read again. */
  settings(logger: Logger): Promise<Settings> {
    this.#settings ??= loadSettings(this.#options, logger).catch((error: unknown) => {
      this.#settings = undefined;
      throw error;
    });
    return this.#settings;
  }

  /** Throws unless it may be asked: whoever overrides OKE or Compute expects no call to OCI itself. */
  async checkReachable(service: "limits" | "autoscaling", logger: Logger): Promise<void> {
    const settings = await this.settings(logger);
    if (settings[service] || !(settings.containerEngine ?? settings.compute)) return;
    throw invalidConfig(
      `Other OCI endpoints are overridden, so give endpoints.${service} (OCI_${service.toUpperCase()}_HOST_OVERRIDE) too.`,
    );
  }

  /** Whether requests are signed as a pod, which no group or dynamic group can hold. */
  async isWorkload(logger: Logger): Promise<boolean> {
    return !this.#options.auth && (await this.settings(logger)).method === "workload-identity";
  }

  /** The tenancy of whoever signed the latest request, if the key names one. */
  get tenancyId(): string | undefined {
    return this.#lastKey && tenancyOf(this.#lastKey);
  }

  /** Reads the settings and loads the SDK, neither of which counts against a request's time. */
  #open<C extends SdkClient>(service: Service<C>, logger: Logger): Promise<Run<C>> {
    let opened = this.#services.get(service) as Promise<Run<C>> | undefined;
    if (!opened) {
      opened = this.#load(service, logger);
      this.#services.set(service, opened);
      opened.catch(() => this.#services.delete(service));
    }
    return opened;
  }

  async #load<C extends SdkClient>(service: Service<C>, logger: Logger): Promise<Run<C>> {
    const settings = await this.settings(logger);
    this.#credential ??= shared(() => loadCredential(this.#options.auth, settings, logger));
    const getCredential = this.#credential;
    const [Client, common] = await Promise.all([service.load(), import("oci-common")]);
    const configuration = {
      retryConfiguration: common.NoRetryConfigurationDetails,
      circuitBreaker: new common.CircuitBreaker({ disableClientCircuitBreaker: true }),
    };
    const endpoint = settings[service.endpoint];
    const network: Network = (url, request) =>
      observed(this.observer, url, request, () => settings.network(url, request));
    let regionId: string | undefined;

    return async (operation, signal, use) => {
      const credential = await getCredential(signal);
      if (!endpoint) {
        regionId ??= common.Region.getRegionIdFromShortCode(regionOf(settings, credential));
      }
      const signIn = async (refused?: SigningKey): Promise<SigningKey> => {
        const key = await credential.signingKey(signal, refused);
        this.#lastKey = key;
        return refused && isSame(key, refused) ? refused : key;
      };
      return this.#renewal.send(signIn, (key) =>
        exchange({ operation, network, key, signal }, (httpClient) => {
          // A client for each request, since that is the only way to give each its own signal.
          const client = new Client({ httpClient }, configuration);
          return use(Object.assign(client, endpoint ? { endpoint } : { regionId }));
        }),
      );
    };
  }
}

function regionOf({ region, env, method }: Settings, credential: Credential): string {
  const found = region ?? credential.region ?? checkRegion(env.OCI_REGION, "OCI_REGION");
  if (found) return found;
  const variable = method === "workload-identity" ? "OCI_RESOURCE_PRINCIPAL_REGION" : "OCI_REGION";
  throw invalidConfig(`No OCI region is set. Set ${variable}, or give the region option.`);
}
