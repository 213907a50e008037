import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import type { Screen, Style } from "./screen.js";

// Commands describe their output as data, so that no text reaches a terminal unescaped.

export type Span = string | { readonly text: string; readonly style: Style | undefined };

export type Text = Span | readonly Span[];

export interface Row {
  /** A line over the row. */
  readonly heading?: Text | undefined;
  readonly cells: readonly Text[];
  /** Lines under the row, as wide as the screen. */
  readonly notes?: readonly Text[];
  /** Lines under those that are never broken, so that a command can be copied. */
  readonly verbatim?: readonly Text[];
}

export interface Table {
  readonly head?: readonly string[];
  readonly rows: readonly (Row | readonly Text[])[];
}

/** A line of text, or a table. */
export type Block = Text | Table;

const GAP = 2;
/** The last column wraps in place if it gets half its width, within these limits. */
const WRAPPED = { least: 10, most: 30 };

export function styled(style: Style | undefined, text: string): Span {
  return { text, style };
}

/** A command as it is shown in a row's `verbatim`. */
export function commandLine(command: string): Text {
  return [styled("dim", "$ "), styled("cyan", command)];
}

/** A sentence, and under it a command that is never broken across lines. */
export function suggestion(sentence: string, command: string): Table {
  return { rows: [{ cells: [sentence], verbatim: [commandLine(command)] }] };
}

/** A table and a blank line, or nothing if it has no rows. */
export function section(head: readonly string[], rows: readonly Row[]): Block[] {
  return rows.length > 0 ? [{ head, rows }, ""] : [];
}

export function layOut(blocks: readonly Block[], screen: Screen): string {
  return blocks
    .flatMap((block) =>
      typeof block === "object" && "rows" in block
        ? tableLines(block, screen)
        : wrap(paint(block, screen), screen.width),
    )
    .join("\n");
}

function paint(text: Text, screen: Screen): string {
  return [text]
    .flat()
    .map((span) =>
      typeof span === "string"
        ? screen.paint(undefined, span)
        : screen.paint(span.style, span.text),
    )
    .join("");
}

/** Breaks between words only. A line with a word too long is left whole, so an id can be copied. */
function wrap(line: string, width: number, indent = 0): string[] {
  const room = Math.max(width - indent, 1);
  if (line.length * 2 <= room) return [" ".repeat(indent) + line];
  const fits = line.split(" ").every((word) => widthOf(word) <= room);
  const lines = fits && widthOf(line) > room ? wrapAnsi(line, room).split("\n") : [line];
  return lines.map((part) => " ".repeat(indent) + part);
}

function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
}

/** Nothing is cut short: the columns that do not fit the screen go under their row. */
function tableLines({ head = [], rows }: Table, screen: Screen): string[] {
  const titles = head.map((title) => styled("dim", title));
  const all = (head.length > 0 ? [titles, ...rows] : rows).map((row) => {
    const { cells, ...around }: Row = "cells" in row ? row : { cells: row };
    return { ...around, cells: cells.map((cell) => paint(cell, screen)), isHead: row === titles };
  });
  const widths: number[] = [];
  for (const { cells } of all) {
    cells.forEach((cell, at) => {
      widths[at] = Math.max(widths[at] ?? 0, widthOf(cell));
    });
  }
  const padded = widths.slice(0, lastColumn(widths, screen.width));
  const indent = padded.reduce((sum, width) => sum + width + GAP, 0);

  return all.flatMap(({ heading, cells, notes = [], verbatim = [], isHead }) => {
    const lead = padded.map((width, at) => {
      const cell = cells[at] ?? "";
      return cell + " ".repeat(width + GAP - widthOf(cell));
    });
    const [first = "", ...rest] = wrap(cells[padded.length] ?? "", screen.width, indent);
    const spilt = cells.flatMap((cell, at) => {
      if (isHead || at <= padded.length || !cell) return [];
      return head[at] ? `${screen.paint("dim", `${head[at].toLowerCase()}:`)} ${cell}` : cell;
    });
    const under = [spilt.join("  "), ...notes.map((note) => paint(note, screen))].filter(Boolean);
    return [
      ...(heading ? wrap(paint(heading, screen), screen.width) : []),
      (lead.join("") + first.slice(indent)).trimEnd(),
      ...rest,
      ...under.flatMap((line) => wrap(line, screen.width, GAP)),
      ...verbatim.map((line) => " ".repeat(GAP) + paint(line, screen)),
    ];
  });
}

/** The last column that stays in its row. */
function lastColumn(widths: readonly number[], room: number): number {
  let used = 0;
  for (const [at, width] of widths.entries()) {
    const wrapped = Math.min(Math.max(width / 2, WRAPPED.least), WRAPPED.most, width);
    const needed = at === widths.length - 1 ? wrapped : width;
    if (used + needed > room) return Math.max(at - 1, 0);
    used += width + GAP;
  }
  return Math.max(widths.length - 1, 0);
}
