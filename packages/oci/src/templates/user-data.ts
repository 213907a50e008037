import { gunzipSync } from "node:zlib";

/** OCI allows 32 KB of metadata, but it may be compressed, and hold compressed files. */
const MOST_BYTES = 1024 * 1024;
const MOST_PARTS = 100;

/** A MIME part or a file in a cloud-config, on one line or several. */
const BASE64 = /[A-Za-z0-9+/]{40,}(?:\r?\n[ \t]*[A-Za-z0-9+/]+(?==*\r?$))*/gm;
const FLAG =
  /(?<=^|[\s"'=])(--(?:register-with-taints|node-labels|max-pods|kube-reserved|system-reserved|eviction-hard))(?:=|[ \t]+)[\\"']{0,4}([^\s"'\\;&|]+)/gm;
const GROWS_DISK = /\boci-growfs\b|\bgrowpart\b(?!:\s*\{?\s*mode:\s*["']?(?:off|false))/;
const JOINS_OKE = /\boke(?:[-_]install|[-_]init| bootstrap)/;
const ASSIGNMENT = /^[ \t]*(?:export |readonly )?(\w+)=(.*)$/gm;
/** Not something that the shell or a template has yet to fill in. */
const LITERAL = /^[\w./:=<%+-]+$/;

/** What a cloud-init script says of its node. The script holds secrets, so nothing else is kept. */
interface Script {
  /** The kubelet flags that it spells out, as a command line. */
  readonly kubeletFlags: string;
  readonly growsDisk: boolean;
  readonly joinsOke: boolean;
}

/** The script is read and not run: every branch counts. */
export function readUserData(userData: unknown): Script {
  const scripts = (typeof userData === "string" ? textsIn(userData) : []).map((text) =>
    text.replace(/(^|[ \t])#.*/gm, "").replace(/\\\r?\n/g, ""),
  );
  return {
    kubeletFlags: scripts.flatMap(flagsIn).join(" "),
    growsDisk: scripts.some((script) => GROWS_DISK.test(script)),
    joinsOke: scripts.some((script) => JOINS_OKE.test(script)),
  };
}

function textsIn(userData: string): string[] {
  const texts: string[] = [];
  const encoded = [userData];
  let room = MOST_BYTES;
  for (const part of encoded) {
    const text = decode(part, room);
    // What could not be decoded may have taken as much work as was left.
    room = text === undefined ? Math.floor(room / 2) : room - text.length;
    if (room <= 0 || texts.length >= MOST_PARTS) break;
    texts.push(text ?? "");
    encoded.push(...(text?.match(BASE64) ?? []));
  }
  return texts;
}

function decode(base64: string, room: number): string | undefined {
  const bytes = Buffer.from(base64, "base64");
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes.toString();
  try {
    return gunzipSync(bytes, { maxOutputLength: room }).toString();
  } catch {
    return undefined;
  }
}

function flagsIn(script: string): string[] {
  const constants = constantsIn(script);
  return [...script.matchAll(FLAG)].flatMap(([, flag, value = ""]) => {
    const entries = value
      .replace(
        /\$(?:\{(\w+)\}|(\w+))/g,
        (all, braced, bare) => constants.get(braced ?? bare) ?? all,
      )
      .split(",")
      .filter((entry) => LITERAL.test(entry));
    return entries.length > 0 ? [`${flag}=${entries.join(",")}`] : [];
  });
}

/** The shell variables that are set once, to a short text. */
function constantsIn(script: string): Map<string, string | undefined> {
  const constants = new Map<string, string | undefined>();
  for (const [, name = "", value = ""] of script.matchAll(ASSIGNMENT)) {
    const text = /^["']?([^\s"']{1,1000})["']?$/.exec(value.trim())?.[1];
    constants.set(name, constants.has(name) ? undefined : text);
  }
  return constants;
}
