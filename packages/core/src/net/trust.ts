import type { SecureContextOptions } from "node:tls";

/**
 * The TLS options that trust every certificate in `ca`, as Go does. By itself Node trusts only a
 * chain that ends at a self-signed one, and so refuses a bundle that holds an intermediate alone.
 */
export function trusting(ca: SecureContextOptions["ca"]): SecureContextOptions {
  return ca ? { ca, allowPartialTrustChain: true } : {};
}
