import { Cloud } from "../engine/cloud.js";
import { serve } from "../http/server.js";
import { ociFace } from "./face.js";
import { apiKey, authProvider, environment } from "./identity.js";
import { Maintenance } from "./maintenance.js";
import { REGION, Tenancy } from "./tenancy.js";
import type { OciSimulator, OciSimulatorOptions } from "./types.js";

/** Starts a loopback server that the clients of OCI's SDK can talk to. */
export async function simulateOci(options: OciSimulatorOptions = {}): Promise<OciSimulator> {
  const cloud = new Cloud(options.behaviour);
  const tenancy = new Tenancy(cloud, options);
  const addGroup: OciSimulator["addGroup"] = (group) => tenancy.add(group).engine;
  options.groups?.forEach(addGroup);

  const key = await apiKey();
  const maintenance = new Maintenance(tenancy);
  const face = ociFace(tenancy, maintenance, key, options);
  const server = await serve(cloud, face, { ...options, pageSize: options.pageSize ?? 100 });
  const endpoints = {
    containerEngine: server.url,
    compute: server.url,
    limits: server.url,
    autoscaling: server.url,
    prices: server.url,
  };
  return {
    ...server,
    options: { auth: authProvider(key), region: REGION, endpoints },
    compartmentId: tenancy.compartmentId,
    clusterId: tenancy.clusterId,
    addGroup,
    setLimits: (limits) => tenancy.limits.set(limits),
    scheduleMaintenance: (event) => maintenance.schedule(event),
    addVm: (vm) => tenancy.loose.engine.addVm(vm),
    environment: (directory) => environment(key, server.url, directory),
  };
}
