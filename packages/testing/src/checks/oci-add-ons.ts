import type { Route } from "../http/exchange.js";
import { listing, OKE } from "../oci/replies.js";
import { notFound } from "../oci/tenancy.js";
import type { OciSimulatorOptions } from "../oci/types.js";

/** Every cluster has the same add-ons. A listing leaves out their configurations. */
export function addOnRoutes({ addOns = {} }: OciSimulatorOptions): Route[] {
  const summary = (name: string) => ({ name, lifecycleState: "ACTIVE" });
  return [
    [
      "GET",
      `${OKE}/clusters/:id/addons`,
      (request) => listing(request, Object.keys(addOns), summary),
    ],
    [
      "GET",
      `${OKE}/clusters/:id/addons/:name`,
      (_, { name }) => {
        const settings = Object.entries(addOns[name] ?? notFound());
        const configurations = settings.map(([key, value]) => ({ key, value }));
        return { status: 200, body: { ...summary(name), configurations } };
      },
    ],
  ];
}
