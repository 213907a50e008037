import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import type { Screen, Style } from "./screen.js";

// Commands describe their output as data, so that no text reaches a terminal unescaped.

export type Span = string | { readonly text: string; readonly style: Style | undefined };

export type Text = Span | readonly Span[];

export interface Row {
  readonly cells: readonly Text[];
  /** Lines under the row, as wide as the screen. */
  readonly notes?: readonly Text[];
}

export interface Table {
  readonly head?: readonly string[];
  readonly rows: readonly (Row | readonly Text[])[];
}

/** A line of text, or a table. */
export type Block = Text | Table;

const GAP = 2;
/** The last column wraps in place if it has this much room. */
const NARROWEST_WRAPPED = 30;

export function styled(style: Style | undefined, text: string): Span {
  return { text, style };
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

/** Breaks between words only, so that an id can still be copied whole. */
function wrap(line: string, width: number, indent = 0): string[] {
  const room = Math.max(width - indent, 1);
  const lines = line.length <= room ? [line] : wrapAnsi(line, room).split("\n");
  return lines.map((part) => " ".repeat(indent) + part);
}

function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
}

/** Nothing is cut short: a table too wide for the screen becomes one record after another. */
function tableLines({ head, rows }: Table, screen: Screen): string[] {
  const painted = rows.map((row) => {
    const { cells, notes = [] } = "cells" in row ? row : { cells: row };
    return {
      cells: cells.map((cell) => paint(cell, screen)),
      notes: notes.flatMap((note) => wrap(paint(note, screen), screen.width, GAP)),
    };
  });
  const titles = head?.map((title) => screen.paint("dim", title));
  const all = titles ? [{ cells: titles, notes: [] }, ...painted] : painted;
  const widths: number[] = [];
  for (const { cells } of all) {
    cells.forEach((cell, at) => {
      widths[at] = Math.max(widths[at] ?? 0, widthOf(cell));
    });
  }
  const lastWidth = widths.pop() ?? 0;
  const indent = widths.reduce((sum, width) => sum + width + GAP, 0);

  if (indent + Math.min(lastWidth, NARROWEST_WRAPPED) > screen.width) {
    return painted.flatMap(({ cells: [first = "", ...rest], notes }) => [
      first,
      ...rest.flatMap((cell, at) =>
        cell ? wrap(titles ? `${titles[at + 1]} ${cell}` : cell, screen.width, GAP) : [],
      ),
      ...notes,
    ]);
  }
  return all.flatMap(({ cells, notes }) => {
    const lead = widths.map((width, at) => {
      const cell = cells[at] ?? "";
      return cell + " ".repeat(width + GAP - widthOf(cell));
    });
    const [first = "", ...rest] = wrap(cells[widths.length] ?? "", screen.width, indent);
    return [(lead.join("") + first.slice(indent)).trimEnd(), ...rest, ...notes];
  });
}
