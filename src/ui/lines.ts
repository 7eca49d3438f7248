// Screens lay their text out as rows, so that any of them can be scrolled in a window.
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";

/** What a piece of text means. No tone carries anything that the words do not. */
export type Tone = "plain" | "strong" | "faint" | "accent" | "chosen" | "good" | "warn" | "danger";

export interface Span {
  text: string;
  tone: Tone;
}

/** One row of the terminal. */
export type Line = Span[];

export const BLANK: Line = [];

export const span = (text: string, tone: Tone = "plain"): Span => ({ text, tone });
export const widthOf = (line: Line): number => line.reduce((sum, { text }) => sum + stringWidth(text), 0);
export const spaces = (count: number): Span => span(" ".repeat(Math.max(0, count)));
export const padded = (text: string, width: number): string => text + spaces(width - stringWidth(text)).text;

export const widest = (texts: readonly string[], most: number): number =>
  texts.reduce((width, text) => Math.min(most, Math.max(width, stringWidth(text))), 0);

export function paragraph(text: string, width: number, tone: Tone = "plain"): Line[] {
  const rows = stringWidth(text) <= width ? [text] : wrapAnsi(text, width, { hard: true }).split("\n");
  return rows.map((row) => [span(row, tone)]);
}

/** `lead` opens the first row, and the others line up under its end. */
export function hanging(lead: Line, lines: Line[]): Line[] {
  const indent = spaces(widthOf(lead));
  return lines.map((line, index) => [...(index === 0 ? lead : [indent]), ...line]);
}

/** A paragraph behind a bullet or a label. */
export const item = (lead: Line, text: string, width: number, tone: Tone = "plain"): Line[] =>
  hanging(lead, paragraph(text, Math.max(width - widthOf(lead), 10), tone));

export const indented = (text: string, by: number, width: number, tone: Tone = "plain"): Line[] =>
  item([spaces(by)], text, width, tone);

/** The first rows of a text that is shown whole elsewhere. It ends with a sentence where one ends in its last rows. */
export function abridged(text: string, width: number, rows: number, tone: Tone = "plain"): Line[] {
  const whole = paragraph(text, width, tone);
  if (whole.length <= rows) return whole;
  const shown = wrapAnsi(text, width - 2, { hard: true })
    .split("\n")
    .slice(0, rows)
    .join("\n");
  const sentences = /^.*\.(?=\s|$)/s.exec(shown)?.[0] ?? "";
  const kept = sentences && shown.length - sentences.length < width ? sentences : shown;
  return rows > 0 ? `${kept} …`.split("\n").map((row) => [span(row, tone)]) : [];
}

/** An id gives up its indent sooner than be broken, and one that must break has nothing between its parts. */
export function idLines(id: string, indent: number, width: number, tone: Tone): Line[] {
  const by = Math.min(indent, width - stringWidth(id));
  return by >= 0 ? [[spaces(by), span(id, tone)]] : paragraph(id, width, tone);
}

export const spread = (left: Line, right: Line, width: number): Line => [
  ...left,
  spaces(Math.max(2, width - widthOf(left) - widthOf(right))),
  ...right,
];

/** Joins pieces with a gap, starting a new row where the next one would not fit. */
export function flowed(pieces: Line[], gap: Span, width: number): Line[] {
  const rows: Line[] = [];
  for (const piece of pieces) {
    const row = rows.at(-1);
    if (row && widthOf([...row, gap, ...piece]) <= width) row.push(gap, ...piece);
    else rows.push([...piece]);
  }
  return rows;
}

/** Blocks with an empty row between them. */
export const stacked = (...blocks: Line[][]): Line[] =>
  blocks.filter((block) => block.length > 0).flatMap((block, index) => (index ? [BLANK, ...block] : block));

export const section = (title: string, lines: Line[]): Line[] =>
  lines.length > 0 ? [[span(title, "strong")], ...lines] : [];

export const pointer = (here: boolean): Span => span(here ? "❯ " : "  ", "chosen");
