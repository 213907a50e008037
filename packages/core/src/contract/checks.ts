/** One finding, as plain JSON. */
export interface Check {
  readonly id:
    | "discovery"
    | "permission"
    | "quota"
    | "template"
    | "hazard"
    | "vm-without-node"
    | "node-without-vm"
    | "node-not-ready"
    | "provider-id"
    | "autoscaler";
  /** What it is about: a cloud, a scope, a spec, a group's or a VM's id, or a Node's name. */
  readonly subject: string;
  /** `unknown` is what could not be tested. */
  readonly status: "ok" | "warn" | "fail" | "unknown";
  /** What will go wrong, and why. */
  readonly message: string;
  /** A command for a POSIX shell where there is one, and otherwise a sentence. */
  readonly fix?: string;
}
