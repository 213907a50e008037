#!/usr/bin/env node
// The root package's command: the workspace's build in a clone, the bundle once installed from git.
import { existsSync } from "node:fs";

const workspace = new URL("../packages/cli/dist/main.js", import.meta.url);
await import(existsSync(workspace) ? workspace : "../dist/cli/src/main.js");
