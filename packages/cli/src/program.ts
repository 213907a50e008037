import { Command, CommanderError } from "commander";
import type { CommandDefinition, ExitStatus } from "./command.js";
import { commands, optionsOf } from "./commands/index.js";
import { describeFailure, type Failure, failureJson, inert } from "./failure.js";
import { configOption } from "./flags/common.js";
import type { Io } from "./io.js";

const VERSION = "0.3.0";

type Invoke = (definition: CommandDefinition, command: Command) => Promise<void>;

/** The commands that `wanted` does not name are only listed. */
export async function createProgram(
  wanted: readonly string[],
  io: Pick<Io, "stdout" | "stderr">,
  invoke: Invoke,
): Promise<Command> {
  const program = new Command("nodegroups")
    .description("Find, scale and safely shrink Kubernetes node groups on Azure and OCI.")
    .version(VERSION)
    // It may also come before the command, as in an alias.
    .addOption(configOption())
    .exitOverride()
    .showHelpAfterError("Add --help to see the usage.")
    .configureHelp({ subcommandTerm: (command) => command.name(), minWidthToWrap: 30 })
    .configureOutput({
      writeOut: (text) => io.stdout.write(text),
      writeErr: (text) => io.stderr.write(text),
      outputError: (text, write) => write(inert(text)),
    })
    .addHelpText("after", "\nTry it without a cloud:\n  nodegroups discover --demo");

  for (const [name, brief, load] of commands) {
    if (!wanted.includes(name)) {
      program.command(name).summary(brief);
      continue;
    }
    const definition = await load();
    const { usage, summary, details, choices, examples } = definition;
    const command = program
      .command(usage)
      .summary(brief)
      .description(details ? `${summary}. ${details}` : `${summary}.`)
      .action(() => invoke(definition, command));
    if (choices) command.registeredArguments[0]?.choices(choices);
    for (const option of optionsOf(definition)) command.addOption(option);
    if (examples) command.addHelpText("after", ["\nExamples:", ...examples].join("\n  "));
  }
  return program;
}

/** Runs one command line to its end. It never throws, and never exits the process. */
export async function runProgram(argv: readonly string[], io: Io): Promise<ExitStatus> {
  let status: ExitStatus = 0;
  const program = await createProgram(argv, io, async (definition, command) => {
    const { invoke } = await import("./invoke.js");
    status = await invoke(definition, command, io);
  });
  try {
    await program.parseAsync(argv, { from: "user" });
    return status;
  } catch (error) {
    const usage = error instanceof CommanderError;
    if (usage && error.exitCode === 0) return 0;
    const failure = usage ? usageFailure(error) : describeFailure(error, io.signal);
    if (!usage) io.stderr.write(`error: ${inert(failure.message)}\n`);
    if (asksForJson(argv)) io.stdout.write(`${failureJson(failure)}\n`);
    return failure.status;
  }
}

/** Commander has already printed it. */
function usageFailure({ message }: CommanderError): Failure {
  return {
    status: 2,
    code: "invalid-argument",
    message: message.replace(/^error: /, ""),
    fields: {},
  };
}

/** For a command line that could not be parsed. */
function asksForJson(argv: readonly string[]): boolean {
  return /(^| )(-o ?|--output[ =])json( |$)/.test(argv.join(" "));
}
