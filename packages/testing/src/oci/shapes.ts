import type { OciShape } from "./types.js";

const COMMON: readonly OciShape[] = [
  { shape: "VM.Standard2.1", ocpus: 1, memoryInGBs: 15 },
  { shape: "VM.Standard2.4", ocpus: 4, memoryInGBs: 60 },
  { shape: "VM.Standard3.Flex", ocpus: 1, memoryInGBs: 16, isFlexible: true },
  { shape: "VM.Standard.E4.Flex", ocpus: 1, memoryInGBs: 16, isFlexible: true },
  { shape: "VM.Standard.E5.Flex", ocpus: 1, memoryInGBs: 12, isFlexible: true },
  { shape: "VM.Standard.A1.Flex", ocpus: 1, memoryInGBs: 6, isFlexible: true },
  { shape: "VM.Standard.A2.Flex", ocpus: 1, memoryInGBs: 6, isFlexible: true },
  { shape: "VM.GPU.A10.1", ocpus: 15, memoryInGBs: 240, gpus: 1, gpuDescription: "NVIDIA® A10" },
  {
    shape: "BM.GPU.GB200.4",
    ocpus: 144,
    memoryInGBs: 960,
    gpus: 4,
    processorDescription: "NVIDIA® Grace™",
  },
];

export function catalogue(extra: readonly OciShape[] = []): Map<string, OciShape> {
  const all = [...COMMON, ...extra].map((each) => ({ quotaNames: limitsOf(each), ...each }));
  return new Map(all.map((each) => [each.shape, each]));
}

/** Only the A1's names are from a recording. */
function limitsOf({ shape, gpus, isFlexible }: OciShape): string[] {
  const series = shape.toLowerCase().split(".").slice(1, -1).join("-");
  if (gpus) return [`${series}-count`];
  const units = isFlexible ? ["core", "memory"] : ["core"];
  const scopes = series === "standard-a1" ? ["", "-regional"] : [""];
  return units.flatMap((unit) => scopes.map((scope) => `${series}-${unit}${scope}-count`));
}
