/** The parts that a shape is billed by. What has no part is included in the others. */
export interface Parts {
  readonly ocpu?: string;
  readonly gigabyte?: string;
  readonly nvmeTerabyte?: string;
  readonly gpu?: string;
}

const flexible = (ocpu: string, gigabyte: string): Parts => ({ ocpu, gigabyte });

/** No field of the list names a shape. A series that starts `VM.` or `BM.` is for that alone. */
const BY_SERIES: ReadonlyMap<string, Parts> = new Map(
  Object.entries({
    "VM.Standard1": { ocpu: "B88317" },
    "BM.Standard1": { ocpu: "B88315" },
    "VM.Standard2": { ocpu: "B88514" },
    "BM.Standard2": { ocpu: "B88513" },
    Standard3: flexible("B94176", "B94177"),
    "Standard.E2": { ocpu: "B90425" },
    "Standard.E3": flexible("B92306", "B92307"),
    "Standard.E4": flexible("B93113", "B93114"),
    "Standard.E5": flexible("B97384", "B97385"),
    "Standard.E6": flexible("B111129", "B111130"),
    "Standard.A1": flexible("B93297", "B93298"),
    "Standard.A2": flexible("B109529", "B109530"),
    "Standard.A4": flexible("B112145", "B112146"),
    Optimized3: flexible("B93311", "B93312"),
    HPC2: { ocpu: "B90398" },
    "VM.DenseIO1": { ocpu: "B88516" },
    "VM.DenseIO2": { ocpu: "B88516" },
    "BM.DenseIO2": { ocpu: "B88515" },
    "DenseIO.E4": { ...flexible("B93121", "B93122"), nvmeTerabyte: "B93123" },
    "DenseIO.E5": { ...flexible("B98202", "B98203"), nvmeTerabyte: "B98204" },
    "VM.GPU2": { gpu: "B88518" },
    "BM.GPU2": { gpu: "B88517" },
    GPU3: { gpu: "B89734" },
    GPU4: { gpu: "B92740" },
    "GPU.A10": { gpu: "B95909" },
    "GPU.A100-v2": { gpu: "B95907" },
    "GPU.L40S": { gpu: "B109479" },
    "GPU.H100": { gpu: "B98415" },
    "GPU.H200": { gpu: "B110519" },
    "GPU.B200": { gpu: "B110978" },
    "GPU.GB200": { gpu: "B110979" },
    "GPU.MI300X": { gpu: "B109485" },
  }).map(([series, parts]) => [series.toLowerCase(), parts]),
);

export function partsOf(shape: string): Parts | undefined {
  const [, kind, series = ""] = /^(vm|bm)\.(.+)\.(?:flex|\d+)$/.exec(shape.toLowerCase()) ?? [];
  return BY_SERIES.get(`${kind}.${series}`) ?? BY_SERIES.get(series);
}
