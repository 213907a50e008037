import type * as Adopt from "../../src/gate/adopt.js";
import type * as Gate from "../../src/gate/gate.js";
import type * as Observe from "../../src/gate/observe.js";
import type * as Terms from "../../src/gate/terms.js";

export type Rules = typeof Gate & typeof Observe & typeof Adopt & typeof Terms;

/** The gate's functions, from its own folder or from a copy with a fault in it. */
export async function loadRules(folder: string): Promise<Rules> {
  const files = ["gate", "observe", "adopt", "terms"].map((name) => import(`${folder}/${name}.ts`));
  return Object.assign({}, ...(await Promise.all(files)));
}
