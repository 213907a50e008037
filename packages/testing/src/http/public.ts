import type { Reply, Request } from "./exchange.js";

/** A public list would ignore a credential. This one refuses it, so that a leak shows. */
export function refusalOfCredential({ headers }: Request): Reply | undefined {
  if (headers.authorization === undefined) return undefined;
  return { status: 400, body: { message: "A credential was sent to a public price list." } };
}
