import { expect, it } from "vitest";
import { oci } from "../src/index.js";

it.for([
  [{ endpoint: "http://127.0.0.1:1" }, "Did you mean endpoints?"],
  [{ endpoints: { containerengine: "http://127.0.0.1:1" } }, "Did you mean containerEngine?"],
  [{ endpoints: "http://127.0.0.1:1" }, "endpoints must be an object"],
])("refuses %j, which would leave the region's endpoint in use", ([options, message]) => {
  expect(() => oci(options as any)).toThrow(
    expect.objectContaining({ code: "invalid-config", message: expect.stringContaining(message) }),
  );
});
