import { runProgram } from "./program.js";

const { stdout, stderr, env } = process;
const stopping = new AbortController();
/** npm and npx pass on a Ctrl-C that the terminal has sent us too, so one press can arrive twice. */
const echoMs = env.npm_lifecycle_event ? 1000 : 0;
let firstSignalAt: number | undefined;

for (const name of ["SIGINT", "SIGTERM"]) {
  process.on(name, () => {
    // The first signal lets writes in flight finish. The second does not wait.
    firstSignalAt ??= performance.now();
    if (stopping.signal.aborted && performance.now() - firstSignalAt >= echoMs) process.exit(1);
    stopping.abort();
  });
}

// A terminal that closes may send this twice, and a trial or a drain still has to clean up.
process.on("SIGHUP", () => stopping.abort());

// A reader that has gone, as with `| head`, is no reason to abandon a write to the cloud.
let outputLost = false;
stderr.on("error", () => {});
stdout.on("error", ({ code }: NodeJS.ErrnoException) => {
  if (code === "EPIPE" || outputLost) return;
  outputLost = true;
  stderr.write(`error: Cannot write to standard output (${code}).\n`);
});

const status = await runProgram(process.argv.slice(2), {
  stdout,
  stderr,
  env,
  signal: stopping.signal,
});

// Exiting drops what a slow pipe has not taken yet, and not exiting waits on the SDKs' idle sockets.
for (const stream of [stdout, stderr]) {
  await new Promise((flushed) => stream.write("", () => setImmediate(flushed)));
}
process.exit(status || Number(outputLost));
