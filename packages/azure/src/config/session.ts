import { Cache, type Call, type Exchange } from "@nodegroups/core/driver";
import { Arm } from "../arm/client.js";
import { Tokens } from "../arm/tokens.js";
import type { Place } from "../model/ids.js";
import { type AzureOptions, checkName, checkPricesUrl, PUBLIC_PRICES } from "../options.js";
import { cloudOf, isPublicCloud } from "./clouds.js";
import { type SignIn, signInOf } from "./credential.js";
import { Settings } from "./settings.js";
import { subscriptionOf } from "./subscription.js";

const FOREVER = Number.POSITIVE_INFINITY;

/** Loads each part of the configuration on first use, and again after a failure. */
export class Session {
  observer: ((exchange: Exchange) => void) | undefined;
  readonly #options: AzureOptions;
  readonly #settings = new Cache<Settings>(FOREVER);
  readonly #arm = new Cache<Arm>(FOREVER);
  readonly #places = new Cache<readonly Place[]>(FOREVER);

  constructor(options: AzureOptions) {
    this.#options = options;
  }

  settings(call: Call): Promise<Settings> {
    return this.#settings.get("", async () => {
      const settings = await Settings.load(this.#options);
      // Found now, and not when the first node is to be deleted.
      settings.flag("forceDelete");
      settings.flag("deleteNicsAndOsDisk");
      settings.warnOfUnused(call.logger);
      return settings;
    });
  }

  arm(call: Call): Promise<Arm> {
    return this.#arm.get("", async () => {
      const { credential } = this.#options;
      const settings = await this.settings(call);
      const cloud = await cloudOf(settings, this.#options, call);
      const signIn = async (): Promise<SignIn> =>
        credential
          ? { credential, advice: "Check the credential that azure() was given." }
          : signInOf(settings, cloud.authority);
      // Bad settings are found here, as one problem and not one for each request.
      await signIn();
      return Arm.connect(cloud, new Tokens(signIn, cloud.scope), settings, (exchange) =>
        this.observer?.(exchange),
      );
    });
  }

  /** The base URL of the price list. Only the public cloud has one by default. */
  async pricesEndpoint(call: Call): Promise<string | undefined> {
    const settings = await this.settings(call);
    const given = this.#options.pricesEndpoint ?? settings.text("pricesEndpoint");
    if (given) return checkPricesUrl(given);
    return isPublicCloud(settings, this.#options.endpoint) ? PUBLIC_PRICES : undefined;
  }

  /** Where to look for groups. A single VM is found by its id, without this. */
  places(call: Call): Promise<readonly Place[]> {
    return this.#places.get("", async () => {
      const { resourceGroups, subscriptionId } = this.#options;
      const settings = await this.settings(call);
      const names = resourceGroups?.length
        ? resourceGroups
        : [
            settings.text("hostedResourceGroup") ??
              settings.required("resourceGroup", "No Azure resource group is configured"),
          ];
      const subscription = subscriptionId ?? (await subscriptionOf(settings, this.#options, call));
      checkName(subscription, "subscription id");
      const lower = names.map((name) => name.toLowerCase());
      return names
        .filter((name, index) => lower.indexOf(name.toLowerCase()) === index)
        .map((name) => ({ subscription, resourceGroup: checkName(name, "resource group name") }));
    });
  }
}
