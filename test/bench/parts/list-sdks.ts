// Loaded ahead of a command. As that ends, this writes the SDKs it loaded to the file $SDK_LIST.
import { writeFileSync } from "node:fs";
import { Session } from "node:inspector";

const SDK = /node_modules\/(@azure\/arm-compute|@azure\/identity|oci-\w+|@kubernetes|@grpc)\//;

process.on("exit", () => {
  const loaded = new Set<string | undefined>();
  const session = new Session();
  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) => loaded.add(SDK.exec(params.url)?.[1]));
  session.post("Debugger.enable");
  session.disconnect();
  writeFileSync(process.env.SDK_LIST!, JSON.stringify([...loaded].filter(Boolean).sort()));
});
