export interface Container {
  readonly name: string;
  readonly command?: readonly string[];
  readonly args?: readonly string[];
}

export interface PodSpec {
  readonly containers?: readonly Container[];
  readonly initContainers?: readonly Container[];
}

/** The value of a container's `--name=value` or `--name value`. The last one counts. */
export function flagOf({ command = [], args = [] }: Container, name: string): string | undefined {
  const words = [...command, ...args];
  const values = words.flatMap((word, at) => {
    if (word === `--${name}`) return words[at + 1] ?? [];
    return word.startsWith(`--${name}=`) ? word.slice(name.length + 3) : [];
  });
  return values.at(-1);
}

/** The `nodegroups serve` sidecar, if the pod has one. */
export function serveOf(pod: PodSpec | undefined): Container | undefined {
  const containers = [...(pod?.initContainers ?? []), ...(pod?.containers ?? [])];
  return containers.find(({ command = [], args = [] }) => [...command, ...args].includes("serve"));
}
