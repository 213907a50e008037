import { shell } from "@nodegroups/core/internal";
import type { Completable, Completions, Flag } from "./model.js";

/** It works both when it is evaluated, and when it is saved as `_nodegroups` on the `fpath`. */
export function zshScript({ flags, commands }: Completions): string {
  const listed = commands.map(({ name, brief }) => shell`    ${`${name}:${brief}`}`);
  return `#compdef nodegroups
_nodegroups() {
  local curcontext=$curcontext state state_descr line
  local -A opt_args
  local -a subcommands=(
${listed.join("\n")}
  )
  _arguments -C ${flags.flatMap(specsOf).join(" ")} '1: :->command' '*:: :->flags' && return
  case $state in
    command) _describe command subcommands; return ;;
    flags) ;;
    *) return 1 ;;
  esac
  case $words[1] in
${commands.map(commandCase).join("\n")}
  esac
}
if [[ $funcstack[1] == _nodegroups ]]; then
  _nodegroups "$@"
else
  (( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i }
  compdef _nodegroups nodegroups
fi
`;
}

function commandCase({ name, flags, choices }: Completable): string {
  const rest = choices.length > 0 ? `1:argument:(${choices.join(" ")})` : "*:argument: ";
  const specs = [...flags.flatMap(specsOf), shell`${rest}`];
  return `    ${name}) _arguments ${specs.join(" \\\n      ")} ;;`;
}

function specsOf({ names, description, repeatable, value }: Flag): string[] {
  const escaped = (text: string): string => text.replace(/[\\:[\]]/g, "\\$&");
  const listed = value?.choices.length ? `(${value.choices.join(" ")})` : " ";
  const argument = value ? `:${escaped(value.name)}:${value.isFile ? "_files" : listed}` : "";
  return names.map((name) => {
    const joint = value ? (name.startsWith("--") ? "=" : "+") : "";
    return shell`${`${repeatable ? "*" : ""}${name}${joint}[${escaped(description)}]${argument}`}`;
  });
}
