import type { Completions, Flag } from "./model.js";

export function fishScript({ flags, commands }: Completions): string {
  const lines = [
    ...flags.map((flag) => rule("", flagWords(flag))),
    ...commands.map(({ name, brief }) => rule("", `-a ${name} -d ${quoted(brief)}`)),
    ...commands.flatMap(({ name, flags, choices }) => [
      ...flags.map((flag) => rule(name, flagWords(flag))),
      ...(choices.length > 0 ? [rule(name, `-a ${quoted(choices.join(" "))}`)] : []),
    ]),
  ];
  return `# Whether the command typed so far is the one given, or with no argument, whether there is none.
function __nodegroups_is
    set -l wanted $argv[1]
    argparse --ignore-unknown config= -- (commandline -opc) 2>/dev/null
    or set argv (commandline -opc)[1..-2]
    test "$argv[2]" = "$wanted"
end
complete -c nodegroups -e
complete -c nodegroups -f
${lines.join("\n")}
`;
}

function rule(command: string, words: string): string {
  return `complete -c nodegroups -n '__nodegroups_is ${command}' ${words}`;
}

function flagWords({ names, description, value }: Flag): string {
  const words = names.map((name) =>
    name.startsWith("--") ? `-l ${name.slice(2)}` : `-s ${name.slice(1)}`,
  );
  if (value) words.push(value.isFile ? "-r -F" : `-x -a ${quoted(value.choices.join(" "))}`);
  return [...words, `-d ${quoted(description)}`].join(" ");
}

/** Unlike a POSIX shell, fish reads backslashes inside single quotes. */
function quoted(text: string): string {
  return `'${text.replace(/['\\]/g, "\\$&")}'`;
}
