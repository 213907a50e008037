import type { AutoscalingOptions, Taint } from "@nodegroups/core";
import { amountOf, parseDuration, parseTaint } from "@nodegroups/core/driver";
import type { Tags } from "../model/tags.js";

const PREFIX = "k8s.io_cluster-autoscaler_node-template_";

/** The template tags of one sort, without their prefix. */
function section(tags: Tags, sort: string): (readonly [string, string])[] {
  const prefix = `${PREFIX}${sort}_`;
  return Object.entries(tags)
    .filter(([name]) => name.length > prefix.length && name.toLowerCase().startsWith(prefix))
    .map(([name, value]) => [name.slice(prefix.length), value]);
}

/** A tag's name cannot hold `/`. */
function decodeKey(key: string): string {
  return key.replaceAll("_", "/").replaceAll("~2", "_");
}

export function labelTags(tags: Tags): Tags {
  return Object.fromEntries(section(tags, "label").map(([key, value]) => [decodeKey(key), value]));
}

export function taintTags(tags: Tags): Taint[] {
  return section(tags, "taint").flatMap(
    ([key, value]) => parseTaint(`${decodeKey(key)}=${value}`) ?? [],
  );
}

export function resourceTags(tags: Tags): Tags {
  return Object.fromEntries(
    section(tags, "resources")
      .filter(([, value]) => amountOf(value) !== undefined)
      .map(([name, value]) => [name.replace(/_|~2/g, "/"), value]),
  );
}

export function resourceTagName(resource: string): string {
  return `${PREFIX}resources_${resource.replaceAll("/", "_")}`;
}

/** The taint and resource tags that a template passes over. */
export function invalidTemplateTags(tags: Tags): { name: string; expected: string }[] {
  const invalid = (sort: string, expected: string, parse: (value: string) => unknown) =>
    section(tags, sort)
      .filter(([, value]) => parse(value) === undefined)
      .map(([key]) => ({ name: `${PREFIX}${sort}_${key}`, expected }));
  return [
    ...invalid("taint", "a value and an effect, such as true:NoSchedule", (value) =>
      parseTaint(`key=${value}`),
    ),
    ...invalid("resources", "a quantity, such as 2 or 7Gi", amountOf),
  ];
}

function threshold(text: string): number | undefined {
  const value = /^\+?[\d.][\d.eE+-]*$/.test(text.trim()) ? Number(text) : Number.NaN;
  return Number.isFinite(value) ? value : undefined;
}

function duration(text: string): number | undefined {
  try {
    return parseDuration(text);
  } catch {
    return undefined;
  }
}

const OPTIONS = new Map<string, [keyof AutoscalingOptions, typeof duration]>([
  ["scaledownutilizationthreshold", ["scaleDownUtilizationThreshold", threshold]],
  ["scaledowngpuutilizationthreshold", ["scaleDownGpuUtilizationThreshold", threshold]],
  ["scaledownunneededtime", ["scaleDownUnneededTimeMs", duration]],
  ["scaledownunreadytime", ["scaleDownUnreadyTimeMs", duration]],
  ["maxnodeprovisiontime", ["maxNodeProvisionTimeMs", duration]],
]);

/** An invalid value leaves the autoscaler's default in place. */
export function autoscalingOptions(tags: Tags): AutoscalingOptions | undefined {
  const entries = section(tags, "autoscaling-options").flatMap(([name, text]) => {
    const [field, parse] = OPTIONS.get(name.toLowerCase()) ?? [];
    const value = parse?.(text);
    return value === undefined ? [] : [[field, value]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
