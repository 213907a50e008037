import { createProvider } from "@nodegroups/core";
import { simulateInMemory } from "@nodegroups/testing";

/** Whether core's groups can check a delete without sending it. */
export async function groupsCanRehearse() {
  const { driver } = simulateInMemory({ groups: [{ name: "a" }] });
  const provider = createProvider({ clouds: [driver], nodes: ["0:1:a"] });
  await provider.refresh();
  return "settled" in provider.nodeGroups()[0]!;
}
