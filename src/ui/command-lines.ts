import stringWidth from "string-width";
import { type Line, span } from "./lines.ts";

const WORD = /(?:[^\s'"]|'[^']*'|"[^"]*")+/g;

/** The words of a command, each flag together with its first value where the two fit on a row. */
function phrasesOf(command: string, room: number): string[] {
  const phrases: string[] = [];
  for (const word of command.match(WORD) ?? []) {
    const last = phrases.at(-1) ?? "";
    const joins = /^--[\w-]+$/.test(last) && !word.startsWith("--") && stringWidth(`${last} ${word}`) <= room;
    if (joins) phrases[phrases.length - 1] = `${last} ${word}`;
    else phrases.push(word);
  }
  return phrases;
}

/** Breaks a word that is wider than a row. Between single quotes a backslash is text, so they close and reopen. */
function rowsOfWord(word: string, room: number): string[] {
  const rows: string[] = [];
  let row = "";
  let quote = "";
  for (const character of word) {
    if (stringWidth(row + character) > room) {
      const reopened = quote === "'" ? quote : "";
      rows.push(`${row}${reopened}\\`);
      row = reopened;
    }
    row += character;
    if (quote === character) quote = "";
    else if (!quote && `'"`.includes(character)) quote = character;
  }
  return [...rows, row];
}

/** A command broken with the shell's own continuations and no indent, so a copy of the rows still runs. */
export function commandLines(command: string, width: number): Line[] {
  const room = width - 2;
  const rows: string[] = [];
  for (const phrase of phrasesOf(command, room)) {
    const row = rows.pop();
    if (row === undefined) rows.push(phrase);
    else if (stringWidth(`${row} ${phrase}`) <= room) rows.push(`${row} ${phrase}`);
    else rows.push(`${row} \\`, ...rowsOfWord(phrase, room));
  }
  return rows.map((row) => [span(row, "accent")]);
}

export const commandsLines = (commands: readonly string[], width: number): Line[] =>
  commands.flatMap((command) => commandLines(command, width));
