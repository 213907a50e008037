import { BlockList, isIP } from "node:net";
import { NodeGroupsError } from "../contract/errors.js";
import { quote, unquote } from "./text.js";

export interface Address {
  /** As in Go, none means every interface. */
  readonly host: string | undefined;
  readonly port: number;
  /** For messages. */
  readonly text: string;
}

/** An address to listen on. The `invalid-config` error calls it `what`, and shows `example`. */
export function parseAddress(address: string, what: string, example: string): Address {
  const written = unquote(String(address));
  const text = quote(written);
  const [, ipv6, name, port] = /^(?:\[([^\]]+)\]|([\w.-]*)):(\d{1,5})$/.exec(written) ?? [];
  if (port === undefined || Number(port) > 65_535) {
    throw new NodeGroupsError(
      "invalid-config",
      `${what} ${text} is not host:port. Write it like ${example}.`,
    );
  }
  // Node would take whichever of its two addresses the resolver lists first.
  const host = name?.toLowerCase() === "localhost" ? "127.0.0.1" : ipv6 || name || undefined;
  return { host, port: Number(port), text };
}

/** Takes the host of an address or a URL. A name other than `localhost` could resolve to anything. */
export function isLoopback(name: string | undefined = ""): boolean {
  if (name === "localhost") return true;
  const host = name.replace(/^\[(.*)\]$/, "$1");
  const loopback = new BlockList();
  loopback.addSubnet("127.0.0.0", 8);
  loopback.addAddress("::1", "ipv6");
  return isIP(host) !== 0 && loopback.check(host, isIP(host) === 6 ? "ipv6" : "ipv4");
}
