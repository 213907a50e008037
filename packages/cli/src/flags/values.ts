import { InvalidArgumentError, Option } from "commander";

const INT32 = 2 ** 31 - 1;

/** A flag that takes a Go duration, such as `90s`, as does its default. Actions get milliseconds. */
export class DurationOption extends Option {}

/** Parses a whole number, for `Option.argParser`. */
export function integer({ min = -INT32, max = INT32 } = {}): (text: string) => number {
  return (text) => {
    if (!/^[+-]?\d+$/.test(text.trim())) throw new InvalidArgumentError("Give a whole number.");
    const value = Number(text);
    if (value < min) throw new InvalidArgumentError(`The least allowed is ${min}.`);
    if (value > max) throw new InvalidArgumentError(`The most allowed is ${max}.`);
    return value;
  };
}

/** Collects every use of a flag, for `Option.argParser`. */
export function repeatable(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function isRepeatable({ parseArg, description }: Option): boolean {
  return parseArg === repeatable || /\brepeatable\b/.test(description);
}

/** What the help calls the flag's value, such as `file`. Undefined for a switch. */
export function valueName({ flags }: Option): string | undefined {
  return /[<[](.+)[>\]]$/.exec(flags)?.[1];
}
