import { open, readFile, realpath, rename, rm, stat } from "node:fs/promises";
import type { Logger } from "@nodegroups/core";
import type { SaveTokens } from "../api/oidc.js";

/** A shorter text, or one with other characters, might match or need quoting as something else. */
const TOKEN = /^[\w.~+/=-]{16,}$/;

/**
 * Writes renewed `oidc` tokens back, as kubectl does: an issuer that rotates refresh tokens has
 * revoked the one in the file. Only the tokens' own text is replaced.
 */
export function tokenSaver(paths: readonly string[], logger: Logger | undefined): SaveTokens {
  return async (changes) => {
    const plain = changes.filter((pair) => pair.every((token) => TOKEN.test(token)));
    const saved = await Promise.all(paths.map((path) => replaceIn(path, plain).catch(() => false)));
    if (plain.length === changes.length && saved.includes(true)) return;
    logger?.warn(
      {},
      "The renewed oidc tokens could not be saved in the kubeconfig, so you may have to sign in again.",
    );
  };
}

async function replaceIn(given: string, changes: Parameters<SaveTokens>[0]): Promise<boolean> {
  const path = await realpath(given);
  const file = await stat(path);
  if (!file.isFile() || !(file.mode & 0o200)) return false;
  // Latin-1 keeps every other byte as it is.
  const before = await readFile(path, "latin1");
  const after = changes.reduce((text, [old, now]) => text.replaceAll(old, now), before);
  if (after === before) return false;
  // kubectl takes the same lock, and a crash leaves the kubeconfig whole.
  const lock = `${path}.lock`;
  const copy = await open(lock, "wx", file.mode & 0o777);
  try {
    await copy.writeFile(after, "latin1");
    await copy.chown(file.uid, file.gid);
    await copy.close();
    await rename(lock, path);
    return true;
  } catch (error) {
    await copy.close();
    await rm(lock, { force: true });
    throw error;
  }
}
