import {
  type ConformanceFault,
  type ConformanceSubject,
  conformanceSuite,
} from "@nodegroups/testing";
import { ApiError, type Rack, type RackApi } from "./api.js";
import { racks } from "./driver.js";

/** Hand each case to a test runner: `for (const { name, run } of cases) test(name, run)`. */
export const cases = conformanceSuite({ setUp, without: ["failing-deletes"] });

/** The driver over a fake of its cloud, with one rack. */
export function setUp(size: number): ConformanceSubject {
  const rack: Rack = { name: "a", size: 0, version: "1", cores: 4, memoryGiB: 16, servers: [] };
  const faults = new Set<ConformanceFault>();
  let frozen = rack;
  let serial = 0;

  function resize(to: number, state: "booting" | "up"): void {
    Object.assign(rack, { size: to, version: `${Number(rack.version) + 1}`, lastError: undefined });
    const staying = rack.servers.filter((server) => server.state !== "destroying");
    // Like a real cloud, it picks its own victims when the size drops.
    for (const victim of staying.slice(0, Math.max(0, staying.length - to)))
      victim.state = "destroying";
    for (let n = staying.length; n < to; n++) rack.servers.push({ id: `s${serial++}`, state });
  }

  async function read(): Promise<Rack> {
    if (faults.has("denied-reads")) throw new ApiError(403, "Forbidden");
    return structuredClone(faults.has("frozen-reads") ? frozen : rack);
  }

  async function write(act: () => void): Promise<void> {
    if (faults.has("denied-writes")) throw new ApiError(403, "Forbidden");
    if (faults.has("throttled-writes")) throw new ApiError(429, "SlowDown");
    act();
    if (faults.delete("lost-reply")) throw new Error("socket hang up");
  }

  const api: RackApi = {
    listRacks: async () => [await read()],
    getRack: read,
    resize: (_name, to, version) =>
      write(() => {
        if (version !== rack.version) throw new ApiError(412, "StaleVersion");
        if (faults.has("no-quota")) throw new ApiError(400, "OverQuota");
        resize(to, "booting");
      }),
    destroy: (_name, id) =>
      write(() => {
        const server = rack.servers.find((each) => each.id === id && each.state !== "destroying");
        if (!server) throw new ApiError(404, "NoSuchServer");
        server.state = "destroying";
        rack.size--;
      }),
  };

  resize(size, "up");
  return {
    driver: racks(api),
    name: "rack/a",
    vms: () => rack.servers.map(({ id }) => `rack://a/${id}`),
    size: () => rack.size,
    grow: (count) => resize(rack.size + count, "up"),
    finish() {
      const stays = faults.has("no-capacity") ? ["up"] : ["up", "booting"];
      rack.servers = rack.servers.filter(({ state }) => stays.includes(state));
      for (const server of rack.servers) server.state = "up";
      if (rack.servers.length < rack.size)
        rack.lastError = { code: "SoldOut", message: "Sold out." };
    },
    inject(fault) {
      if (fault === "frozen-reads") frozen = structuredClone(rack);
      faults.add(fault);
      return () => faults.delete(fault);
    },
  };
}
