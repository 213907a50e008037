// The other end of `start` in ../processes.ts.
const part = import(`./${process.argv[2]}.js`);

process.on("disconnect", () => process.exit());
process.on("SIGTERM", () => process.exit());
process.on("message", async ({ id, method, args }: any) => {
  try {
    process.send!({ id, value: await (await part)[method](...args) });
  } catch (error) {
    process.send!({ id, error: (error as Error).stack ?? JSON.stringify(error) });
  }
});
