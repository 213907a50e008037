import { Autoscaler } from "../autoscaler.js";
import { stage, start } from "../processes.js";
import { median, type Result, repeat, time, timed, times } from "../report.js";
import { CLOUDS, label, nodeOf } from "../workload.js";

export async function* grpc(): AsyncIterable<Result> {
  for (const workload of CLOUDS) {
    await using at = await stage(workload);
    const nodes = (await at.cloud.providerIds())
      .map(nodeOf)
      .map(({ metadata, spec }) => ({ ...metadata, ...spec }));
    using ours = new Autoscaler(await at.library.serve());
    await ours.loop(nodes);

    // Its constants are our replies, so that both send as many bytes.
    await using server = start("constant-server");
    const replies = [...ours.replies].map(([method, bytes]) => [method, bytes.toString("base64")]);
    using constant = new Autoscaler(await server.serve(Object.fromEntries(replies)));
    await constant.loop(nodes);

    const rounds = await repeat(5, async () => ({
      ours: await timed(() => ours.loop(nodes)),
      constant: await timed(() => constant.loop(nodes)),
    }));
    const mine = median(rounds.map((round) => round.ours));
    const theirs = median(rounds.map((round) => round.constant));
    yield {
      what: label(workload),
      measured: `${time(mine)} against ${time(theirs)}: ${times(mine / theirs)}`,
      target: "1.25x",
      met: mine / theirs <= 1.25,
    };
  }
}
