import { shell } from "@nodegroups/core/internal";
import type { Completions, Flag } from "./model.js";

/** It needs no bash-completion package, and avoids what macOS's bash 3.2 lacks. */
export function bashScript({ flags, commands }: Completions): string {
  const names = commands.map(({ name }) => name);
  const cases = [
    commandCase('""', flags, names),
    ...commands.map((one) => commandCase(one.name, one.flags, one.choices)),
  ];
  return `_nodegroups() {
  local cur=\${COMP_WORDS[COMP_CWORD]} prev=\${COMP_WORDS[COMP_CWORD-1]}
  local command= at word flags= words= files= value=1
  # Bash splits --flag=value into three words.
  if [[ $cur == = ]]; then cur=; elif [[ $prev == = ]]; then prev=\${COMP_WORDS[COMP_CWORD-2]}; fi
  for ((at = 1; at < COMP_CWORD; at++)); do
    case \${COMP_WORDS[at-1]} in --config | =) continue ;; esac
    case \${COMP_WORDS[at]} in ${names.join("|")})
      command=\${COMP_WORDS[at]}
      break ;;
    esac
  done
  case $command in
${cases.join("\n")}
  esac
  COMPREPLY=()
  if [[ -n $files ]]; then
    compopt -o filenames 2>/dev/null
    while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -f -- "$cur")
    return 0
  fi
  if [[ -z $value && ($cur == -* || -z $words) ]]; then words=$flags; fi
  for word in $words; do
    if [[ $word == "$cur"* ]]; then COMPREPLY+=("$word"); fi
  done
}
complete -F _nodegroups nodegroups
`;
}

function commandCase(pattern: string, flags: readonly Flag[], choices: readonly string[]): string {
  const values = flags.flatMap(({ names, value }) => {
    if (!value) return [];
    const action = value.isFile ? "files=1" : shell`words=${value.choices.join(" ")}`;
    return `        ${names.join("|")}) ${action} ;;`;
  });
  return [
    `    ${pattern})`,
    shell`      flags=${flags.flatMap(({ names }) => names).join(" ")}`,
    "      case $prev in",
    ...values,
    shell`        *) value= words=${choices.join(" ")} ;;`,
    "      esac ;;",
  ].join("\n");
}
