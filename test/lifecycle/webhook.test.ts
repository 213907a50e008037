import { inspect } from "node:util";
import { handleTerminations } from "@nodegroups/kubernetes";
import { expect, test, vi } from "vitest";
import { until } from "../support/control-plane.js";
import { startProxy } from "../support/proxy.js";
import { listen } from "./fixtures.js";

const AWKWARD = 'a "b" \\ <c> & d=e\n{{node}} $&';
const SECRET = "s3cret";

/** An ignored event needs nothing of a cluster, so a server that has no Nodes will do. */
async function start(context, webhook) {
  const api = await listen(context, (_, response) => response.writeHead(404).end());
  const cluster = { getCurrentCluster: () => ({ server: api.url }), applyToHTTPSOptions() {} };
  const event = {
    id: "e-1",
    type: "Freeze",
    started: true,
    resources: ["a"],
    description: AWKWARD,
  };
  const said = [];
  const log = (...line) => said.push(line);
  const stopping = new AbortController();
  const running = handleTerminations(cluster, "a", {
    source: { poll: async () => [event] },
    signal: stopping.signal,
    kubernetesEvents: false,
    logger: { debug: log, info: log, warn: log, error: log },
    onEvent: log,
    webhook,
  });
  context.onTestFinished(async () => {
    stopping.abort();
    await running.catch(() => {});
  });
  return { running, said: () => inspect(said, { depth: 9 }) };
}

async function receive(context, options) {
  const hook = await listen(context, (_, response) => response.end());
  await start(context, { url: hook.url, ...options });
  return until("the webhook", () => hook.requests[0]);
}

test("the default body is the notice, with a text for chat services", async (context) => {
  const { method, headers, body } = await receive(context, { headers: { "X-Team": "a" } });
  expect([method, headers["content-type"], headers["x-team"]]).toEqual([
    "POST",
    "application/json",
    "a",
  ]);
  expect(JSON.parse(body)).toMatchObject({
    text: "Freeze of a has started (event e-1). Action: ignore.",
    type: "scheduled",
    node: "a",
    event: { id: "e-1", description: AWKWARD },
  });
});

test("a cloud's text stays one JSON string", async (context) => {
  const template =
    '{"a":{"b":"{{ event.description }}"},"dry":{{dryRun}},"at":"{{event.notBefore}}"}';
  const { body } = await receive(context, { template });
  expect(JSON.parse(body)).toEqual({ a: { b: AWKWARD }, dry: false, at: "" });
});

test.for([
  ["application/x-www-form-urlencoded", new URLSearchParams({ x: AWKWARD }).toString()],
  ["text/xml", "x=a &#34;b&#34; \\ &#60;c&#62; &#38; d=e {{node}} $&#38;"],
  ["text/plain", 'x=a "b" \\ <c> & d=e {{node}} $&'],
])("and one value in %s", async ([contentType, expected], context) => {
  const { body } = await receive(context, { contentType, template: "x={{event.description}}" });
  expect(body).toBe(expected);
});

test("a passing fault is retried, a redirect is not followed, and the URL stays secret", async (context) => {
  const statuses = [503, 307];
  const hook = await listen(context, (_, response) =>
    response.writeHead(statuses.shift(), { location: "/elsewhere" }).end(SECRET),
  );
  const url = `${hook.url.replace("//", `//me:${SECRET}%40@`)}/${SECRET}`;
  const { said } = await start(context, { url });
  await until("the failure", () => said().includes("The webhook answered HTTP 307"));
  expect(hook.requests.map((request) => request.url)).toEqual([`/${SECRET}`, `/${SECRET}`]);
  expect(hook.requests[0].headers.authorization).toBe(`Basic ${btoa(`me:${SECRET}@`)}`);
  expect(said()).not.toContain(SECRET);
});

test("the webhook follows the proxy variables", async (context) => {
  const hook = await listen(context, (_, response) => response.end());
  const proxy = await startProxy({ "hooks.example.test": hook.url });
  proxy.trust();
  vi.stubEnv("HTTPS_PROXY", proxy.url);
  context.onTestFinished(() => void vi.unstubAllEnvs());
  await start(context, { url: "https://hooks.example.test/a" });
  expect((await until("the webhook", () => hook.requests[0])).url).toBe("/a");
  expect(proxy.requests).toEqual(["CONNECT hooks.example.test:443"]);
});

test("only the chosen notices are sent", async (context) => {
  const { body } = await receive(context, { on: ["failed"] });
  expect(JSON.parse(body)).toMatchObject({ type: "failed", step: "mark" });
});

test.for([
  [{ url: `hooks.example/${SECRET}` }, "whole http(s) URL"],
  [{ headers: { authorization: `${SECRET}\nx` } }, "header"],
  [{ template: '{"a":"{{nodeName}}"}' }, 'no placeholder "nodeName"'],
  [{ template: '{"a":{{message}}}' }, "inside strings"],
  [{ template: '{"a":"\\{{message}}"}' }, "inside strings"],
  [{ on: ["drain"] }, "Choose from"],
])("%j is refused at the start", async ([options, message], context) => {
  const { url } = await listen(context, (_, response) => response.end());
  const error = await (await start(context, { url, ...options })).running.catch((thrown) => thrown);
  expect(error).toMatchObject({
    code: "invalid-argument",
    message: expect.stringContaining(message),
  });
  expect(inspect(error)).not.toContain(SECRET);
});
