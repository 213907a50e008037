import { isRecord } from "@nodegroups/core/driver";
import {
  composeRequest,
  EndpointBuilder,
  type HttpClient,
  type Method,
  type Params,
} from "oci-common";
import type { ComputeClient, ComputeManagementClient } from "oci-core";

/** `Omit` drops their private members, which clash and would make this `never`. */
type Operations = Omit<ComputeClient, never> & Omit<ComputeManagementClient, never>;

const ENDPOINT = "https://iaas.{region}.{dualStack?ds.oci.:}{secondLevelDomain}";

/**
 * The operations of `oci-core` that we use, with its types and on its helpers. The package itself
 * is 26 MB, and takes as long to load as 100 pools take to read. A test compares the two.
 */
export class Compute {
  endpoint = "";
  readonly #http: HttpClient;

  constructor({ httpClient }: { readonly httpClient: HttpClient }) {
    this.#http = httpClient;
  }

  set regionId(id: string) {
    this.endpoint = EndpointBuilder.createEndpointFromRegionId(ENDPOINT, id, "iaas");
  }

  listInstancePools: Operations["listInstancePools"] = (request) =>
    this.#send("GET", "/instancePools", request, "items");

  getInstancePool: Operations["getInstancePool"] = (request) =>
    this.#send("GET", "/instancePools/{instancePoolId}", request, "instancePool");

  listInstancePoolInstances: Operations["listInstancePoolInstances"] = (request) =>
    this.#send("GET", "/instancePools/{instancePoolId}/instances", request, "items");

  updateInstancePool: Operations["updateInstancePool"] = (request) =>
    this.#send("PUT", "/instancePools/{instancePoolId}", request, "instancePool");

  detachInstancePoolInstance: Operations["detachInstancePoolInstance"] = (request) =>
    this.#send("POST", "/instancePools/{instancePoolId}/actions/detachInstance", request);

  getInstanceConfiguration: Operations["getInstanceConfiguration"] = (request) =>
    this.#send(
      "GET",
      "/instanceConfigurations/{instanceConfigurationId}",
      request,
      "instanceConfiguration",
    );

  getInstance: Operations["getInstance"] = (request) =>
    this.#send("GET", "/instances/{instanceId}", request, "instance");

  instanceAction: Operations["instanceAction"] = (request) =>
    this.#send("POST", "/instances/{instanceId}", request, "instance");

  listInstanceMaintenanceEvents: Operations["listInstanceMaintenanceEvents"] = (request) =>
    this.#send("GET", "/instanceMaintenanceEvents", request, "items");

  listShapes: Operations["listShapes"] = (request) =>
    this.#send("GET", "/shapes", request, "items");

  /** The reply's body is returned under `key`. */
  async #send<T>(method: Method, path: string, request: object, key?: string): Promise<T> {
    const { ifMatch, opcRetryToken, ...fields } = request as Params;
    const pathParams: Params = {};
    const queryParams: Params = {};
    let bodyContent: string | undefined;
    for (const [name, value] of Object.entries(fields)) {
      if (path.includes(`{${name}}`)) pathParams[`{${name}}`] = value;
      else if (name.endsWith("Details")) bodyContent = JSON.stringify(value);
      else queryParams[name] = value;
    }
    const host = EndpointBuilder.updateEndpointTemplateForOptions(this.endpoint, undefined, false);
    const response = await this.#http.send(
      await composeRequest({
        baseEndpoint: `${host}/20160918`,
        method,
        path,
        pathParams,
        queryParams,
        bodyContent,
        defaultHeaders: { "content-type": "application/json" },
        headerParams:
          method === "GET" ? {} : { "if-match": ifMatch, "opc-retry-token": opcRetryToken },
      }),
    );
    const body: unknown = await response.json();
    const header = (name: string): string | undefined => response.headers.get(name) || undefined;
    return {
      etag: header("etag"),
      opcNextPage: header("opc-next-page"),
      opcWorkRequestId: header("opc-work-request-id"),
      ...(key && { [key]: key === "items" ? itemsOf(body) : body }),
    } as T;
  }
}

/** An entry that is no object has no fields, which its reader judges. It hides no other. */
function itemsOf(body: unknown): object[] {
  if (!Array.isArray(body)) throw new TypeError("not a list");
  return body.map((item) => (isRecord(item) ? item : {}));
}
