import { NodeGroupsError } from "@nodegroups/core";
import {
  buildTemplate,
  type Call,
  type CloudDriver,
  codeForStatus,
  type DriverGroup,
  type Member,
  type Send,
} from "@nodegroups/core/driver";
import { ApiError, type Rack, type RackApi } from "./api.js";

const PROVIDER_ID = /^rack:\/\/([^/]+)\/[^/]+$/;
const STATES = { booting: "creating", up: "running", destroying: "deleting" } as const;

/** Groups are named as `min:max:rack/<name>`. */
export function racks(api: RackApi): CloudDriver {
  const getRack = (name: string, call: Call): Promise<Rack> =>
    call.read(
      "getRack",
      translated((signal) => api.getRack(name, signal)),
    );

  return {
    cloud: "racks",
    claims: (spec) => spec.type === "nodes" && spec.name.startsWith("rack/"),

    identify(node) {
      const [id, groupKey] = PROVIDER_ID.exec(node.spec?.providerID ?? "") ?? [];
      return id === undefined ? undefined : { key: id, id, groupKey };
    },

    async list(_specs, call) {
      try {
        const found = await call.read(
          "listRacks",
          translated((signal) => api.listRacks(signal)),
        );
        return [{ scope: "all racks", groups: found.map(toGroup) }];
      } catch (error) {
        if (error instanceof NodeGroupsError) return [{ scope: "all racks", error }];
        throw error;
      }
    },

    async read(group, _options, call) {
      const rack = await getRack(group.key, call);
      const { servers, lastError } = rack;
      return {
        group: toGroup(rack),
        members: toMembers(rack),
        launching: servers.some(({ state }) => state === "booting"),
        failure: lastError && {
          error: { ...lastError, outOfResources: lastError.code === "SoldOut" },
        },
      };
    },

    async template(group, call) {
      const { name, cores, memoryGiB } = await getRack(group.key, call);
      return buildTemplate({
        name,
        arch: "amd64",
        os: "linux",
        cpu: cores,
        memoryBytes: memoryGiB * 2 ** 30,
      });
    },

    async status({ key, groupKey = "" }, call) {
      const members = toMembers(await getRack(groupKey, call));
      return members.some((member) => member.key === key) ? "running" : "missing";
    },

    // This cloud has no operations to follow, so core learns what became of a write from reads.
    async setSize(group, { size, etag }, call) {
      await call.write(
        "resize",
        translated((signal) => api.resize(group.key, size, etag, signal)),
      );
      return {};
    },

    async remove(group, { members }, call) {
      for (const { name = "" } of members) {
        await call.write(
          "destroy",
          translated((signal) => api.destroy(group.key, name, signal)),
        );
      }
      return {};
    },
  };
}

function toGroup({ name, size, version }: Rack): DriverGroup {
  const id = `rack/${name}`;
  return { key: name, id, name, aliases: [], kind: "rack", size, etag: version, growth: "size" };
}

function toMembers(rack: Rack): Member[] {
  return rack.servers.map((server) => {
    const id = `rack://${rack.name}/${server.id}`;
    return { key: id, id, name: server.id, state: STATES[server.state] };
  });
}

/** Names the cloud's refusals. Core takes any other error for a lost reply. */
function translated<T>(send: Send<T>): Send<T> {
  return (signal) =>
    send(signal).catch((error: unknown) => {
      if (!(error instanceof ApiError)) throw error;
      const { status, code: cloudCode, message } = error;
      const code = cloudCode === "OverQuota" ? "out-of-resources" : codeForStatus(status);
      throw new NodeGroupsError(code, message, { status, cloudCode });
    });
}
