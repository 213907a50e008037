/** The parts that a shape is billed by. What has no part is included in the others. */
interface Parts {
  readonly ocpu?: string;
  readonly gigabyte?: string;
  readonly nvmeTerabyte?: string;
  readonly gpu?: string;
}

const flexible = (ocpu: string, gigabyte: string): Parts => ({ ocpu, gigabyte });

/**
 * The series that are sold today. The list has its own names for some, such as X9 for Standard3.
 * A series that starts `VM.` or `BM.` is for that alone.
 */
const BY_SERIES: ReadonlyMap<string, Parts> = new Map(
  Object.entries({
    "VM.Standard1": { ocpu: "B88317" },
    "BM.Standard1": { ocpu: "B88315" },
    "VM.Standard.B1": { ocpu: "B91120" },
    "BM.Standard.B1": { ocpu: "B91119" },
    "VM.Standard2": { ocpu: "B88514" },
    "BM.Standard2": { ocpu: "B88513" },
    Standard3: flexible("B94176", "B94177"),
    "Standard4.Ax": flexible("B112141", "B112142"),
    "Standard.E2": { ocpu: "B90425" },
    "Standard.E3": flexible("B92306", "B92307"),
    "Standard.E4": flexible("B93113", "B93114"),
    "Standard.E5": flexible("B97384", "B97385"),
    "Standard.E6": flexible("B111129", "B111130"),
    "Standard.E6.Ax": flexible("B112530", "B112531"),
    "Standard.A1": flexible("B93297", "B93298"),
    "Standard.A2": flexible("B109529", "B109530"),
    "Standard.A4": flexible("B112145", "B112146"),
    "Standard.A4.Ax": flexible("B112532", "B112533"),
    Optimized3: flexible("B93311", "B93312"),
    HPC2: { ocpu: "B90398" },
    "HPC.E5": { ocpu: "B96531" },
    "VM.DenseIO1": { ocpu: "B88516" },
    "VM.DenseIO2": { ocpu: "B88516" },
    "BM.DenseIO2": { ocpu: "B88515" },
    "DenseIO.E4": { ...flexible("B93121", "B93122"), nvmeTerabyte: "B93123" },
    "DenseIO.E5": { ...flexible("B98202", "B98203"), nvmeTerabyte: "B98204" },
    "DenseIO.E6.Ax": { ...flexible("B112556", "B112557"), nvmeTerabyte: "B112558" },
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
    "GPU.B300": { gpu: "B112237" },
    "GPU.GB200": { gpu: "B110979" },
    "GPU.GB300": { gpu: "B112140" },
    "GPU.RTXPRO": { gpu: "B112613" },
    "GPU.MI300X": { gpu: "B109485" },
    "GPU.MI355X": { gpu: "B111758" },
  }).map(([series, parts]) => [series.toLowerCase(), parts]),
);

/** One row of Oracle's list. */
export interface Product {
  readonly part: string;
  /** Such as `OCI - Compute - Standard - E6 Ax - OCPU`. */
  readonly name: string;
  /** Such as `OCPU Per Hour`. */
  readonly metric: string;
  /** Dollars for one unit. */
  readonly rate: number;
}

export type Unit = keyof Parts;

const METRICS: Readonly<Record<Unit, RegExp>> = {
  ocpu: /^OCPUs? per hour$/i,
  gigabyte: /^Gigabytes? per hour$/i,
  nvmeTerabyte: /^NVMe Terabytes? per hour$/i,
  gpu: /^GPUs? per hour$/i,
};
const COMPUTE_PRODUCT =
  /^(?:(?:OCI|Oracle Cloud Infrastructure)\W+)?Compute\W+(.+?)(?:OCPU|Memory|NVMe)?$/i;

/** What a shape is billed by. Undefined if a part is missing, since the rest would look cheap. */
export function ratesOf(
  shape: string,
  products: readonly Product[],
): Map<Unit, number> | undefined {
  const [, kind, series] = /^(vm|bm)\.(.+)\.(?:flex|\d+)$/.exec(shape.toLowerCase()) ?? [];
  if (!series) return undefined;
  const parts = BY_SERIES.get(`${kind}.${series}`) ?? BY_SERIES.get(series);
  const units = parts ? (Object.keys(parts) as Unit[]) : unitsOf(series);
  const rates = new Map<Unit, number>();
  for (const unit of units) {
    const product =
      products.find(({ part }) => part === parts?.[unit]) ?? byName(series, unit, products);
    if (!product) break;
    rates.set(unit, product.rate);
  }
  if (rates.size === units.length) return rates;
  // A revision of a GPU shape, such as GB200-v2, with no part of its own is billed as the original.
  const original = shape.replace(/-v\d+(?=\.\d+$)/i, "");
  return parts || original === shape ? undefined : ratesOf(original, products);
}

/** How Oracle bills its newer series. */
function unitsOf(series: string): Unit[] {
  if (series.startsWith("gpu")) return ["gpu"];
  return series.startsWith("denseio") ? ["ocpu", "gigabyte", "nvmeTerabyte"] : ["ocpu", "gigabyte"];
}

/** The only row that names the series, whatever its spaces and dashes: `Dense I/O - E6 Ax`. */
function byName(series: string, unit: Unit, products: readonly Product[]): Product | undefined {
  const bare = (text = ""): string => text.toLowerCase().replace(/\W/g, "");
  const named = products.filter(
    ({ name, metric }) =>
      METRICS[unit].test(metric) && bare(COMPUTE_PRODUCT.exec(name)?.[1]) === bare(series),
  );
  return named.length === 1 ? named[0] : undefined;
}
