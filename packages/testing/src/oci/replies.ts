import type { Group } from "../engine/group.js";
import type { Json } from "../engine/types.js";
import type { Vm } from "../engine/vm.js";
import { checkEtag } from "../engine/writes.js";
import { HttpError, paginate, type Reply, type Request } from "../http/exchange.js";
import { notFound } from "./tenancy.js";

export const OKE = "/20180222";
export const COMPUTE = "/20160918";

export function listing<T>(
  request: Request,
  all: readonly T[],
  render: (item: T) => unknown,
): Reply {
  const { query, pageSize, endless } = request;
  const limit = Number(query.limit ?? pageSize);
  if (!(limit >= 1 && limit <= 1000)) {
    throw new HttpError(400, "InvalidParameter", "limit must be from 1 to 1000.");
  }
  const size = Math.min(limit, pageSize);
  const { items, next } = paginate(all, { token: query.page, size, endless });
  return { status: 200, headers: { "opc-next-page": next }, body: items.map(render) };
}

/** OCI's etags have no quotes. */
export function withEtag(etag: string, body: Json): Reply {
  return { status: 200, headers: { etag: `etag${JSON.parse(etag)}` }, body };
}

export function checkIfMatch(group: Group, { headers }: Request): void {
  checkEtag(group, headers["if-match"]?.replace(/^etag(\d+)$/, '"$1"'));
}

export function validSize(size: unknown): number {
  if (typeof size === "number" && Number.isInteger(size) && size >= 0) return size;
  throw new HttpError(400, "InvalidParameter", "size must be a whole number.");
}

export function member(group: Group, id: unknown): Vm<Group> {
  return group.members.find(({ instanceId }) => instanceId === id) ?? notFound();
}

/** Whether a filter such as `lifecycleState`, which may be repeated or absent, lets a value by. */
export function passes(filter: string | undefined, value: unknown): boolean {
  return filter === undefined || filter.split(",").includes(`${value}`);
}
