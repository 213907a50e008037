import { Cloud } from "../engine/cloud.js";
import { listAt, merge } from "../engine/json.js";
import { serve } from "../http/server.js";
import { Attachments } from "./attachments.js";
import { vmTemplate } from "./bodies.js";
import { armFace } from "./face.js";
import { credential, environment } from "./identity.js";
import { Subscription } from "./subscription.js";
import type { AzureSimulator, AzureSimulatorOptions } from "./types.js";

/** Starts a loopback server that `@azure/arm-compute` can talk to. */
export async function simulateAzure(options: AzureSimulatorOptions = {}): Promise<AzureSimulator> {
  const cloud = new Cloud(options.behaviour);
  const sub = new Subscription(cloud, options);
  const attachments = new Attachments(sub);
  const addGroup: AzureSimulator["addGroup"] = (group) => sub.add(group).engine;
  const addVm: AzureSimulator["addVm"] = ({ name, resourceGroup, tags, body }) => {
    const loose = sub.loose(resourceGroup);
    const add = () => ({ vm: loose.engine.addVm({ name, body: merge({ tags }, body) }) });
    const hasNics = listAt(body, "properties.networkProfile.networkInterfaces").length > 0;
    return (hasNics ? attachments.attach(loose.resourceGroup, name, body, add) : add()).vm;
  };
  options.groups?.forEach(addGroup);
  options.vms?.forEach(addVm);

  const face = armFace(sub, attachments, options);
  const server = await serve(cloud, face, { ...options, pageSize: options.pageSize ?? 200 });
  return {
    ...server,
    options: {
      subscriptionId: sub.id,
      resourceGroups: sub.resourceGroups,
      credential,
      endpoint: server.url,
      pricesEndpoint: server.url,
    },
    addGroup,
    addVm,
    setQuotas: (quotas) => sub.quotas.set(quotas),
    setRestrictions: (restrictions) => sub.quotas.restrict(restrictions),
    vmTemplate(name) {
      const group = name === undefined ? undefined : server.group(name);
      const engine = [...cloud.groups].find((one) => one === group);
      return vmTemplate(sub, engine && sub.placeOf(engine));
    },
    resources: () => attachments.list(),
    environment: (directory) => environment(sub, server.url, directory),
  };
}
