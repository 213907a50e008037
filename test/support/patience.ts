/** Only a request that hangs needs a short time limit, and a busy machine's others must fit in it. */
export function patienceFor(fault: object) {
  return "effect" in fault && fault.effect === "hang" ? { requestTimeoutMs: 5000 } : {};
}
