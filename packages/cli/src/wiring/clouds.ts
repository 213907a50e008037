import { stat } from "node:fs/promises";
import { NodeGroupsError } from "@nodegroups/core";
import { readText } from "@nodegroups/core/input";
import { nearest, quote, unquote } from "@nodegroups/core/internal";
import { missingPackage } from "../failure.js";
import type { ProviderFlags } from "../flags/provider.js";

const INI_SECTION = /^[ \t]*\[[\w "-]+\][ \t]*([#;].*)?$/m;

const CLOUDS = ["azure", "oci"] as const;

export type Cloud = (typeof CLOUDS)[number];

/**
 * The clouds that the flags call for, told without loading either. Undefined when they do not say,
 * and so any installed cloud may be meant.
 */
export function cloudsNamed(flags: ProviderFlags): readonly Cloud[] | undefined {
  const stated = (flags.cloudProvider ?? [])
    .flatMap((list) => unquote(list).split(","))
    .map(toCloud);
  const specs = [
    ...(flags.nodes ?? []).map((text) => ({ text, cloud: cloudOfName(text) })),
    ...(flags.nodeGroupAutoDiscovery ?? []).map((text) => ({ text, cloud: cloudOfTags(text) })),
  ];
  if (stated.length > 0) {
    const stray = specs.find(({ cloud }) => cloud && !stated.includes(cloud));
    if (!stray) return [...new Set(stated)];
    throw new NodeGroupsError(
      "invalid-config",
      `${quote(stray.text)} is a spec for ${stray.cloud}, but --cloud-provider is ${stated}. Correct the spec, or leave --cloud-provider out.`,
    );
  }
  // The drivers word the error for a spec in nobody's syntax.
  if (specs.length === 0 || specs.some(({ cloud }) => !cloud)) return undefined;
  return CLOUDS.filter((cloud) => specs.some((spec) => spec.cloud === cloud));
}

function toCloud(text: string): Cloud {
  const name = text.trim().toLowerCase();
  const cloud = CLOUDS.find((known) => known === name);
  if (cloud) return cloud;
  throw new NodeGroupsError(
    "invalid-config",
    `--cloud-provider takes azure or oci, not ${quote(text)}. Did you mean ${nearest(name, CLOUDS)}?`,
  );
}

function cloudOfName(spec: string): Cloud | undefined {
  if (/\bocid\d\./i.test(spec)) return "oci";
  return /:.*:/.test(spec) ? "azure" : undefined;
}

function cloudOfTags(spec: string): Cloud | undefined {
  if (/^label\s*:/i.test(unquote(spec))) return "azure";
  return /\bocid\d\.|pooltags\s*:/i.test(spec) ? "oci" : undefined;
}

/** Loads each of the named clouds, or else each that is installed. */
export async function loadClouds<T>(
  named: readonly Cloud[] | undefined,
  load: (cloud: Cloud) => Promise<T>,
): Promise<T[]> {
  const loaded: T[] = [];
  for (const cloud of named ?? CLOUDS) {
    try {
      loaded.push(await load(cloud));
    } catch (error) {
      if (named || missingPackage(error) !== `@nodegroups/${cloud}`) throw error;
    }
  }
  if (loaded.length > 0) return loaded;
  throw new NodeGroupsError(
    "invalid-config",
    "No cloud is installed. Install the tarball of @nodegroups/azure or @nodegroups/oci beside @nodegroups/cli.",
  );
}

/** Which cloud each `--cloud-config` is for. With two in play, OCI's is the one in INI form. */
export async function cloudConfigs(
  paths: readonly string[],
  named: readonly Cloud[] | undefined,
): Promise<Partial<Record<Cloud, string>>> {
  const configs: Partial<Record<Cloud, string>> = {};
  const given = paths.map(unquote).filter(Boolean);
  for (const path of given) {
    const cloud = (given.length === 1 && named?.length === 1 && named[0]) || (await cloudOf(path));
    if (configs[cloud]) {
      throw new NodeGroupsError(
        "invalid-config",
        `${configs[cloud]} and ${path} are both a --cloud-config for ${cloud}. Give one for each cloud.`,
      );
    }
    configs[cloud] = path;
  }
  return configs;
}

async function cloudOf(path: string): Promise<Cloud> {
  // The driver reads it again. An emptied pipe would send it to the environment's account instead.
  if ((await stat(path).catch(() => undefined))?.isFIFO()) {
    throw new NodeGroupsError(
      "invalid-config",
      `--cloud-config ${quote(path)} is a pipe, which can be read only once. Save it to a file, or give one --cloud-config and its --cloud-provider.`,
    );
  }
  return INI_SECTION.test(await readText(path)) ? "oci" : "azure";
}
