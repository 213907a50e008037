// Each script is loaded in its real shell.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { loadCommands } from "../../packages/cli/src/commands/index.js";
import { run, scratch, shellEnvironment } from "./run.js";

/** Each reads the completion script, and prints a line of candidates for each of its arguments. */
const DRIVERS = {
  bash: `source ./script
    for line; do
      read -ra COMP_WORDS <<< "\${line//=/ = }"
      [[ $line == *" " ]] && COMP_WORDS+=("")
      COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
      _nodegroups
      echo "\${COMPREPLY[*]}"
    done`,
  // Newer releases of fish add fuzzy matches of their own, which are left out here.
  fish: `source ./script
    for line in $argv
      set -l typed (string replace -r '.*[ =]' '' -- $line)
      echo (complete -C $line | string replace -r '\\t.*' '' | string replace -r '^--.*=' '' | string match -- "$typed*")
    end`,
  // zsh completes only in its line editor, so a second one runs on a terminal, and logs each match.
  zsh: `zmodload zsh/zpty
    print -r -- 'source ./script
      compadd() {
        local -a found
        [[ " $* " == *" -"[ODA]" "* ]] || builtin compadd -O found "$@"
        print -rn -- "$found " >> matches
        builtin compadd "$@"
      }
      finish() { zle complete-word; BUFFER=; print >> matches; print FINI""SHED }
      zle -N finish; bindkey ^I finish; unsetopt autolist; print REA""DY' > setup
    zpty inner zsh -f -i
    zpty -w inner 'source ./setup'
    zpty -r inner seen '*READY*'
    for line; do zpty -wn inner $line$'\\t'; zpty -r inner seen '*FINISHED*'; done
    zpty -d inner
    cat matches`,
};

const CASES: [line: string, candidates: string[]][] = [
  ["nodegroups fen", ["fence", "fence-controller"]],
  ["nodegroups --config scale dis", ["discover"]],
  ["nodegroups --config=a.yaml scale web --low", ["--lowering"]],
  ["nodegroups scale drain --lowering ", ["never", "settled"]],
  ["nodegroups discover -o ", ["json", "table", "wide"]],
  ["nodegroups scale web --output=j", ["json"]],
  ["nodegroups serve --no-h", ["--no-headroom"]],
  ["nodegroups serve --nodes 1:5:web --nodes", ["--nodes"]],
  ["nodegroups serve --cloud-config azu", ["azure.json"]],
  ["nodegroups serve --address azu", []],
  ["nodegroups completion ", ["bash", "fish", "zsh"]],
  ["nodegroups help unc", ["uncordon"]],
];

describe.each(["bash", "zsh", "fish"] as const)("%s", (shell) => {
  it("completes commands, flags, choices and files", async ({ skip }) => {
    if (shell !== "bash" && spawnSync(shell, ["--version"]).error)
      skip(`${shell} is not installed`);
    const cwd = scratch();
    writeFileSync(join(cwd, "script"), (await run(["completion", shell])).stdout);
    writeFileSync(join(cwd, "driver"), DRIVERS[shell]);
    writeFileSync(join(cwd, "azure.json"), "");
    const everyFlag = (await loadCommands()).map(({ name, options }): [string, string[]] => {
      const shown = options.filter(({ hidden, long }) => !hidden && !long!.includes("="));
      return [`nodegroups ${name} --`, [...shown.map(({ long }) => long!), "--help"].sort()];
    });
    const cases = [...CASES, ...everyFlag];
    const { stdout, stderr } = spawnSync(shell, ["./driver", ...cases.map(([line]) => line)], {
      cwd,
      env: shellEnvironment({ TERM: "vt100" }),
      encoding: "utf8",
      timeout: 50_000,
    });
    const lines = stdout.split("\n");
    const found = cases.map(([line], at) => [line, [...new Set(lines[at]?.match(/\S+/g))].sort()]);
    expect([stderr, found]).toEqual(["", cases]);
  });
});
