import type { RecordedCall } from "./types.js";

export interface Request extends Pick<RecordedCall, "method" | "path" | "query" | "body"> {
  readonly headers: Readonly<Record<string, string | undefined>>;
  /** The simulator's own base URL. */
  readonly origin: string;
  /** The path and query as they were sent. */
  readonly target: string;
  readonly pageSize: number;
  /** A listing must offer another page, whatever is left. */
  readonly endless: boolean;
}

export interface Reply {
  readonly status: number;
  readonly headers?: Readonly<Record<string, string | undefined>> | undefined;
  readonly body?: unknown;
}

/** Thrown by a route to answer with an error in the cloud's format. */
export class HttpError extends Error {
  readonly status: number;
  readonly code: string;
  readonly headers: Reply["headers"];

  constructor(status: number, code: string, message: string, headers?: Reply["headers"]) {
    super(message);
    this.status = status;
    this.code = code;
    this.headers = headers;
  }
}

/** One cloud's REST API over the engine. */
export interface Face {
  readonly requestIdHeader: string;
  /** The cloud's usual code for each status. */
  readonly codes: Readonly<Record<number, string>>;
  errorBody(error: HttpError): unknown;
  /** Answers what is not the cloud's API, such as a token request. It is not logged. */
  aside?(request: Request): Reply | undefined;
  handle(request: Request): Reply;
}

type Params = Readonly<Record<"group" | "name" | "id" | "action" | "subscription", string>>;

export type Route = readonly [
  method: string,
  /** With `:name` for a parameter. Letter case is ignored. */
  path: string,
  answer: (request: Request, params: Params) => Reply,
];

/** Returns a function that answers by the first route that fits. */
export function router(routes: readonly Route[]): (request: Request) => Reply | undefined {
  const compiled = routes.map(([method, path, answer]) => {
    const pattern = new RegExp(`^${path.replace(/:(\w+)/g, "(?<$1>[^/]+)")}$`, "i");
    return { method, pattern, answer };
  });
  return (request) => {
    for (const { method, pattern, answer } of compiled) {
      const match = method === request.method && pattern.exec(request.path);
      if (match) return answer(request, match.groups as Params);
    }
    return undefined;
  };
}

/** One page of `items`, and the opaque token of the next. */
export function paginate<T>(
  items: readonly T[],
  { token, size, endless }: { token: string | undefined; size: number; endless: boolean },
): { items: T[]; next: string | undefined } {
  const start = token === undefined ? 0 : Number(/^(\d+)\?/.exec(decode(token))?.[1]);
  if (Number.isNaN(start)) throw new HttpError(400, "InvalidParameter", "Invalid page token.");
  const end = start + size;
  // Base64 of this holds `+`, `/` and `=`, so a client that does not encode it is found out.
  const next = Buffer.from(`${end}???>>>>`).toString("base64");
  return { items: items.slice(start, end), next: endless || end < items.length ? next : undefined };
}

function decode(token: string): string {
  return token.includes(" ") ? "" : Buffer.from(token, "base64").toString();
}
