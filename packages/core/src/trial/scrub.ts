import { isRecord } from "../parse/text.js";
import {
  FIELDS,
  HEADERS,
  OCID_TYPES,
  PATH_WORDS,
  QUERY_NAMES,
  type Treatment,
  VALUES,
} from "./known.js";

const DEEPEST = 12;
/** A size, a delay or an instance's number. Too short to be an account's. */
const SMALL_NUMBER = /^\d{1,4}(\.\d{1,2})?$/;
const API_VERSION = /^20\d\d-\d\d-\d\d(-preview)?$/;
const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?(Z|[+-]\d\d:\d\d)$/;
/** Error codes come from no fixed list, but they are words in capitals and small letters. */
const ERROR_CODE = /^(?:(?:VM|OS|IP)?[A-Z][a-z]{1,15}){1,10}$/;

/** Keeps what is known to be safe. Anything else gets a stand-in, the same wherever it appears. */
export class Scrubber {
  readonly #standIns = new Map<string, Map<string, string>>();

  url(text: string): string {
    if (!URL.canParse(text)) return this.text(text);
    const { host, pathname, searchParams } = new URL(text);
    const query = [...searchParams].map(([name, value]) =>
      QUERY_NAMES.has(name.toLowerCase())
        ? `${name}=${API_VERSION.test(value) ? value : this.value(value)}`
        : `${this.#name(name)}=${this.text(value)}`,
    );
    const path = pathname.split("/").map((part) => this.#segment(decoded(part)));
    const origin = `https://${this.#standIn("host", host)}.invalid`;
    return origin + path.join("/") + (query.length > 0 ? `?${query.join("&")}` : "");
  }

  headers(headers: Readonly<Record<string, string>>): object {
    return this.#fields(headers, HEADERS, 0);
  }

  body(text: string | undefined): unknown {
    if (!text) return undefined;
    try {
      return this.#treat("nest", JSON.parse(text), 0);
    } catch {
      return this.text(text);
    }
  }

  value(text: string): string {
    return VALUES.has(text.toLowerCase()) ? text : this.#name(text);
  }

  code(text: string): string {
    const part = (one: string): string => (ERROR_CODE.test(one) ? one : this.value(one));
    return text.split("/").map(part).join("/");
  }

  time(text: string): string {
    return TIME.test(text) ? text : this.text(text);
  }

  /** A resource's id or name. */
  path(text: string): string {
    return text
      .split("/")
      .map((part) => this.#segment(part))
      .join("/");
  }

  /** The suffix stays, since it is no part of the ETag and has misled before. */
  etag(text: string): string {
    const bare = text.replace("--gzip", "");
    return this.#standIn("etag", bare) + (bare === text ? "" : "--gzip");
  }

  text(text: string): string {
    return this.#standIn("text", text);
  }

  #fields(fields: object, known: ReadonlyMap<string, Treatment>, depth: number): object {
    return Object.fromEntries(
      Object.entries(fields).flatMap(([name, value]) => {
        const treatment = known.get(name.toLowerCase());
        return treatment ? [[name, this.#treat(treatment, value, depth + 1)]] : [];
      }),
    );
  }

  #treat(treatment: Treatment, value: unknown, depth: number): unknown {
    if (value === null || typeof value === "boolean") return value;
    if (depth > DEEPEST) return undefined;
    if (Array.isArray(value)) return value.map((item) => this.#treat(treatment, item, depth + 1));
    if (isRecord(value)) return treatment === "nest" ? this.#fields(value, FIELDS, depth) : {};
    const text = String(value);
    if (typeof value === "number" && treatment === "value" && SMALL_NUMBER.test(text)) return value;
    return this[treatment === "nest" ? "text" : treatment](text);
  }

  #segment(text: string): string {
    return PATH_WORDS.has(text.toLowerCase()) ? text : this.#name(text);
  }

  /** Both clouds spell one id in several letter cases. */
  #name(text: string): string {
    if (text === "" || SMALL_NUMBER.test(text)) return text;
    const lower = text.toLowerCase();
    const type = /^ocid1\.(\w+)\./.exec(lower)?.[1] ?? "";
    const name = this.#standIn("name", lower);
    return OCID_TYPES.has(type) ? `ocid1.${type}.${name}` : name;
  }

  /** Numbered and not hashed, since a hash of a name or an address can be guessed. */
  #standIn(prefix: string, text: string): string {
    const known = this.#standIns.get(prefix) ?? new Map<string, string>();
    const standIn = known.get(text) ?? `${prefix}-${known.size + 1}`;
    this.#standIns.set(prefix, known.set(text, standIn));
    return standIn;
  }
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
