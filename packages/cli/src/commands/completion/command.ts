import type { CommandDefinition } from "../../command.js";

export const completion: CommandDefinition = {
  usage: "completion <shell>",
  summary: "Print a script that completes commands and flags in bash, zsh or fish",
  details: "Put the example for your shell in its start-up file.",
  choices: ["bash", "zsh", "fish"],
  options: () => [],
  examples: [
    'eval "$(nodegroups completion bash)"',
    'eval "$(nodegroups completion zsh)"',
    "nodegroups completion fish | source",
  ],
  action: () => import("./action.js"),
};
