export interface Processor {
  readonly arch: "amd64" | "arm64";
  readonly cpusPerOcpu: number;
}

const X86: Processor = { arch: "amd64", cpusPerOcpu: 2 };
const ARM: Processor = { arch: "arm64", cpusPerOcpu: 1 };
/** Its OCPU is two cores. */
const AMPERE_ONE: Processor = { arch: "arm64", cpusPerOcpu: 2 };

type Table = readonly (readonly [RegExp, Processor])[];

const BY_DESCRIPTION: Table = [
  [/\b(?:Intel|AMD)\b/i, X86],
  [/Ampere\W*One/i, AMPERE_ONE],
  [/\b(?:Ampere|Altra|Grace|Neoverse|Arm|aarch64)\b/i, ARM],
];

// `VM.GPU.A10.1` is x86: there the A is the GPU's.
const BY_NAME: Table = [
  [/^(?:VM|BM)\.Standard\.(?:A1|Ampere)\./i, ARM],
  [/^(?:VM|BM)\.Standard\.A\d/i, AMPERE_ONE],
  [/^BM\.GPU\.G[BH]\d/i, ARM],
  [/^(?:VM|BM)\.(?:Standard|DenseIO|Optimized)(?:\d|\.[EX]\d)/i, X86],
];

/** Whether the name is of a family that is known, so that the shape need not be read. */
export function isKnownFamily(shape: string): boolean {
  return find(BY_NAME, shape) !== undefined;
}

/** By OCI's `processorDescription` where that tells, and otherwise by the shape's name. */
export function processorOf(shape: string, description: string | undefined): Processor {
  const named = find(BY_NAME, shape);
  const described = find(BY_DESCRIPTION, description ?? "");
  // Where they agree, the name is the better guide to the size of an OCPU.
  return named?.arch === described?.arch ? (named ?? X86) : (described ?? named ?? X86);
}

function find(table: Table, text: string): Processor | undefined {
  return table.find(([pattern]) => pattern.test(text))?.[1];
}
