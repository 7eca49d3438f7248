// `--output text` without a query. It prints no headings, and its columns are whichever keys a page's
// events have, in alphabetical order, so each row is read from its ends inwards.
import type { JsonObject } from "../../json.ts";
import { isType, UUID } from "../cells.ts";
import { isTime } from "../clock.ts";
import { statusIn } from "../status-words.ts";
import type { Layout } from "./layout.ts";

const OPENING = /^ *STACKEVENTS\t/;
// Reasons and properties can hold line breaks.
const MOST_LINES = 500;

/** Between the logical id and the status stand OperationId, PhysicalResourceId and ResourceProperties, or some of them. */
function middleFields(cells: string[]): JsonObject {
  const start = cells.findIndex((cell) => /^(\{|\*{4})/.test(cell));
  const ids = start < 0 ? cells : cells.slice(0, start);
  const [first = "", second] = ids;
  const hasOperation =
    second !== undefined &&
    (start >= 0 || ids.length > 2 || UUID.test(first) || (first === "" && second !== ""));
  return {
    OperationId: hasOperation ? first : undefined,
    PhysicalResourceId: hasOperation ? second : first,
    ResourceProperties: start < 0 ? undefined : cells.slice(start).join("\t"),
  };
}

function rowOf(cells: string[]): JsonObject | null {
  const [ResourceType = "", StackId, StackName, Timestamp] = cells.slice(-4).map((cell) => cell.trim());
  const anchor = cells.findIndex(
    (cell, index) => index > 2 && statusIn(cell) !== null && !cell.startsWith("HOOK_"),
  );
  const firstId = cells.findIndex((cell) => cell.includes("-"));
  const named = cells.findIndex(
    (cell, index) => index > firstId && (cell === StackName || /^(?!FAIL$|WARN$)[A-Za-z0-9]+$/.test(cell)),
  );
  if (anchor < 0 || named < 0 || named > anchor || !isType(ResourceType)) return null;
  const leading = cells.slice(1, named);
  const hook = leading.findIndex((cell) => cell.startsWith("HOOK_"));
  const eventId = leading.findLastIndex(
    (cell, index) => /^\S*-\S*$/.test(cell) && index < 3 && !/^(FAIL|WARN)$/.test(leading[index - 1] ?? ""),
  );
  return {
    ...middleFields(cells.slice(named + 1, anchor)),
    ClientRequestToken: eventId > 0 && !/^[A-Z_]+$/.test(leading[0] ?? "") ? leading[0] : undefined,
    EventId: leading[eventId],
    HookStatus: leading[hook],
    HookStatusReason: hook < 0 ? undefined : leading[hook + 1],
    LogicalResourceId: cells[named],
    ResourceStatus: statusIn(cells[anchor] ?? ""),
    ResourceStatusReason: cells.slice(anchor + 1, -4).join(" "),
    ...{ ResourceType, StackId, StackName, Timestamp },
  };
}

export const cliText: Layout = (lines) => {
  const rows: JsonObject[] = [];
  const endsRow = (line = ""): boolean => isTime(line.slice(line.trimEnd().lastIndexOf("\t") + 1).trim());
  for (const [start, line] of lines.entries()) {
    if (!OPENING.test(line)) continue;
    let end = start;
    while (
      !endsRow(lines[end]) &&
      end - start < MOST_LINES &&
      !OPENING.test(lines[end + 1] ?? "STACKEVENTS\t")
    )
      end++;
    const row = rowOf(
      lines
        .slice(start, end + 1)
        .join("\n")
        .trim()
        .split("\t"),
    );
    // What is left of a broken row may be properties, which no other layout may take for a reason.
    lines.fill("", start + Number(row === null), end + 1);
    if (row) rows.push(row);
  }
  return { rows, newestFirst: true, filtered: false };
};
