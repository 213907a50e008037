import type { Route } from "../http/exchange.js";
import { COMPUTE, listing, passes } from "./replies.js";
import { required } from "./tenancy.js";
import type { OciShape } from "./types.js";

const PAGE_LIMIT = 100;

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

export function shapesRoute(extra: readonly OciShape[] = []): Route {
  const shapes = [...new Map([...COMMON, ...extra].map((each) => [each.shape, each])).values()];
  return [
    "GET",
    `${COMPUTE}/shapes`,
    (request) => {
      required(request.query.compartmentId);
      const found = shapes.filter(({ shape }) => passes(request.query.shape, shape));
      const capped = { ...request, pageSize: Math.min(request.pageSize, PAGE_LIMIT) };
      return listing(capped, found, (shape) => ({ gpus: 0, isFlexible: false, ...shape }));
    },
  ];
}
