// Layouts that give each field of an event a line of its own.
import type { JsonObject } from "../../json.ts";
import { isBlank, rowOfCells } from "../cells.ts";
import { isTime } from "../clock.ts";
import { exactField } from "../fields.ts";
import { statusIn } from "../status-words.ts";
import type { Layout } from "./layout.ts";

const LABELLED = /^[|\s]{0,40}([A-Z]\w{5,30}) {0,40}[|:](?: |$)/;

/** `Key : value`, from PowerShell, and `| Key | value |`, which the CLI's table turns a single row into. */
export const labelled: Layout = (lines) => {
  const records: { row: JsonObject; at: number[] }[] = [];
  let open: { field: string; column: number } | null = null;
  for (const [index, line] of lines.entries()) {
    const [label = "", key] = LABELLED.exec(line) ?? [];
    const field = key ? exactField(key) : null;
    const value = line
      .slice(label.length)
      .trim()
      .replace(/\|{1,4}$/, "")
      .trim();
    let record = records.at(-1);
    if (field) {
      if (!record || field in record.row) {
        record = { row: {}, at: [] };
        records.push(record);
      }
      record.row[field] = value;
      record.at.push(index);
      open = { field, column: label.length };
    } else if (record && open && value && line.search(/\S/) === open.column) {
      record.row[open.field] += ` ${value}`;
      record.at.push(index);
    } else open = null;
  }
  const events = records.filter(({ row }) => row.LogicalResourceId && statusIn(String(row.ResourceStatus)));
  for (const index of events.flatMap(({ at }) => at)) lines[index] = "";
  return { rows: events.map(({ row }) => row), newestFirst: true, filtered: false };
};

const MOST_LINES = 20;

/** A browser's copy of the console's table: a timestamp alone on its line, then a cell on each line. */
export const cellPerLine: Layout = (lines) => {
  const rows: JsonObject[] = [];
  for (const [start, line] of lines.entries()) {
    if (!isTime(line.trim())) continue;
    const cells = [line];
    let anchor = -1;
    let end = start + 1;
    for (; end < Math.min(lines.length, start + MOST_LINES) && !isTime(lines[end]?.trim() ?? ""); end++) {
      const parts = (lines[end] ?? "")
        .split("\t")
        .map((cell) => cell.trim())
        .filter(Boolean);
      if (anchor < 0 && parts.some((cell) => statusIn(cell))) anchor = cells.length;
      cells.push(...parts.slice(0, MOST_LINES));
      // The reason ends the row, and so do its dash and the detailed status's. What follows may be anything.
      const after = anchor < 0 ? [] : cells.slice(anchor).filter((cell) => !statusIn(cell));
      if (
        after.some((cell) => !isBlank(cell) && /\s/.test(cell)) ||
        after.filter((cell) => cell === "-").length > 1
      ) {
        end++;
        break;
      }
    }
    const row = anchor > 0 && cells.filter(isTime).length <= 1 ? rowOfCells(cells) : null;
    if (!row) continue;
    rows.push(row);
    lines.fill("", start, end);
  }
  return { rows, newestFirst: true, filtered: false };
};
