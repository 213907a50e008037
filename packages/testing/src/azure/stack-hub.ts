import { HttpError, type Reply, type Request } from "../http/exchange.js";

const NEWEST_VERSION = "2020-06-01";
const NEWER_FIELDS = ["etag", "timeCreated", "deleteOption", "networkInterfaceConfigurations"];

/** Answers as Azure Stack Hub does, given how Azure would. */
export function asStackHub(request: Request, answer: () => Reply): Reply {
  const version = request.query["api-version"] ?? "";
  if (version > NEWEST_VERSION) {
    const message = `No registered resource provider found for API version '${version}'.`;
    throw new HttpError(400, "NoRegisteredProviderFound", message);
  }
  const sent = JSON.stringify(request.body ?? {});
  const unknown = NEWER_FIELDS.find((field) => sent.includes(`"${field}":`));
  if (unknown) throw new HttpError(400, "BadRequest", `Could not find member '${unknown}'.`);

  const { status, headers, body } = answer();
  const older = JSON.stringify(body, (key, value) =>
    NEWER_FIELDS.includes(key) ? undefined : value,
  );
  return { status, headers: { ...headers, etag: undefined }, body: older };
}
