import { azure } from "@nodegroups/azure";
import { createProvider, type NodeGroupProvider } from "@nodegroups/core";
import { serve } from "@nodegroups/grpc";
import { oci } from "@nodegroups/oci";
import { expect, type TestContext } from "vitest";
import { until } from "../../support/control-plane/processes.js";
import { AutoscalerClient, type Schema } from "./client.js";
import { startClouds } from "./clouds.js";

export { until };

interface Options {
  schema?: Schema;
  serve?: object;
  provider?: object;
  /** Runs before the server starts. */
  prepare?(clouds: Awaited<ReturnType<typeof startClouds>>): void;
  /** Methods to replace in a wrapper around the provider. */
  wrap?(provider: NodeGroupProvider): Partial<NodeGroupProvider>;
  waitForReady?: boolean;
  /** The provider logs where the server does, as in the command. */
  oneLogger?: boolean;
}

/** A server over the real drivers and simulated clouds, with a client. All end with the test. */
export async function served(test: TestContext, groups: readonly any[], options: Options = {}) {
  const clouds = await startClouds(groups);
  const logs: { level: string; message: string }[] = [];
  const logger: any = Object.fromEntries(
    ["debug", "info", "warn", "error"].map((level) => [
      level,
      (_: unknown, message: string) => logs.push({ level, message }),
    ]),
  );
  const vmTemplates = Object.fromEntries(
    groups
      .filter(({ kind, readOnly }) => /availability-set|standalone/.test(kind) && !readOnly)
      .map(({ name }) => [name, clouds.azure.vmTemplate()]),
  );
  const provider = createProvider({
    clouds: [
      azure({ ...clouds.azure.options, vmTemplates, env: {} }),
      oci({ ...clouds.oci.options, env: {} }),
    ],
    autoDiscovery: clouds.specs,
    logger: options.oneLogger ? logger : undefined,
    ...options.provider,
  });
  options.prepare?.(clouds);
  const server = await serve(options.wrap ? wrapped(provider, options.wrap(provider)) : provider, {
    address: "127.0.0.1:0",
    refreshIntervalMs: 100,
    logger,
    ...options.serve,
  });
  const client = new AutoscalerClient(server.port, options.schema);
  test.onTestFinished(async () => {
    client.close();
    await Promise.all([server.close(), clouds.close(), provider.close()]);
    expect(clouds.unnamedRemovals()).toEqual([]);
  });
  if (options.waitForReady ?? true) await until("the server", () => server.ready);
  const logged = (level: string, text: string) =>
    logs.filter((entry) => entry.level === level && entry.message.includes(text));
  return { ...clouds, provider, server, client, logged };
}

/** `target` with some members replaced. */
export function wrapped<T extends object>(target: T, changes: Partial<T>): T {
  return new Proxy({} as T, {
    get(_, name) {
      const value = name in changes ? changes[name] : target[name];
      return typeof value === "function" ? value.bind(target) : value;
    },
  });
}

/** Holds a simulated request, as a fault's `until`, up to the call of `open`. */
export function gate() {
  let open!: () => void;
  return { until: new Promise<void>((resolve) => (open = resolve)), open };
}
