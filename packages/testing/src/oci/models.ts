import type { Json, Model } from "../engine/types.js";

interface Shaped {
  readonly shape: string;
  readonly shapeConfig?: Json | undefined;
}

/** The shape that a pool launches under a model. A flexible one has 2 OCPUs and 16 GB by default. */
export function shapeOf(pool: Shaped, { size: shape = pool.shape }: Model): Shaped {
  const isFlexible = shape.endsWith(".Flex");
  const stated = shape === pool.shape || isFlexible ? pool.shapeConfig : undefined;
  return { shape, shapeConfig: stated ?? (isFlexible ? { ocpus: 2, memoryInGBs: 16 } : undefined) };
}
