import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { NodeGroupsError } from "@nodegroups/core";
import { inputName, lineOf, parseDocuments, readText } from "@nodegroups/core/input";
import { isRecord } from "@nodegroups/core/internal";
import type { Mapping } from "../input/mapping.js";
import type { Io } from "../io.js";

/** Standard input, or what a shell makes of `<(command)`. */
const STREAM = /^(?:-$|\/dev\/stdin$|\/(?:dev|proc\/self)\/fd\/)/;

/** A key, and then an item or a key inside its value. */
export type Place = readonly [key: string, ...inside: (string | number)[]];

export interface ConfigFile {
  readonly entries: Mapping;
  /** Its path, unless it is a stream, which a second command could not read again. */
  readonly reusablePath: string | undefined;
  /** The absolute form of a path in the file, which is relative to the file's folder. */
  resolve(path: string): string;
  /** Such as `nodegroups.yaml, line 3`. */
  where(place: Place): Promise<string>;
}

export async function readConfigFile(path: string, { env, signal }: Io): Promise<ConfigFile> {
  const name = inputName(path);
  const text = await readText(path, { signal });
  const [entries = {}, ...rest] = await parseDocuments(text, name);
  if (!isRecord(entries) || rest.length > 0) {
    throw new NodeGroupsError(
      "invalid-config",
      `${name} must hold one YAML map whose keys are long flags without their dashes, such as "nodes: 1:5:workers".`,
    );
  }
  const expand = (one: string): string => one.replace(/^~(?=[\\/]|$)/, () => env.HOME || homedir());
  const isStream = STREAM.test(path);
  const folder = isStream ? "." : dirname(expand(path));
  return {
    entries,
    reusablePath: isStream ? undefined : path,
    resolve: (one) => resolve(folder, expand(one)),
    async where(place) {
      const line = await lineOf(text, place);
      return line ? `${name}, line ${line}` : name;
    },
  };
}
