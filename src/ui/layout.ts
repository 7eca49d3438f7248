// From the state to the rows of one frame, and to what each key does in it.
import { keyLines, noticeLines } from "./chrome.ts";
import type { Controller } from "./controller.ts";
import { headerLines } from "./header.ts";
import { type Line, span } from "./lines.ts";
import { type Bindings, firstRow, type Page } from "./page.ts";
import { SCREENS } from "./screens/index.ts";
import { type State, screenOf, topOf } from "./store.ts";

export interface Size {
  columns: number;
  rows: number;
}

interface Layout {
  page: Page;
  width: number;
  /** How many rows of the page's body are in view. */
  room: number;
  header: Line[];
  content: Line[];
  notices: Line[];
  keys: Line[];
}

export const SMALLEST: Size = { columns: 56, rows: 16 };
const WIDEST = 160;
const RULES = 2;
const LEAST_BODY = 3;

export const isTooSmall = ({ columns, rows }: Size): boolean =>
  columns < SMALLEST.columns || rows < SMALLEST.rows;

/** Back, help and quit work wherever a screen does not say otherwise. */
function withCommonKeys(page: Page, state: State, act: Controller): Page {
  const common: Bindings = {
    back: state.screens.length > 1 && { hint: "back", run: act.back },
    help: topOf(state).kind !== "help" && { hint: "help", run: () => act.push(screenOf("help")) },
    quit: !page.text && { hint: "quit", run: () => act.quit() },
  };
  return { ...page, bindings: { ...common, ...page.bindings } };
}

/** How much is out of view above and below: the entries of a list, or else rows. */
function markerOf({ body, list }: Page, first: number, end: number): Line {
  const counts = list
    ? {
        "↑": list.starts.filter((start) => start < first).length,
        "↓": list.starts.filter((_, index) => (list.starts[index + 1] ?? body.length) > end).length,
      }
    : { "↑": first, "↓": body.length - end };
  const hidden = Object.entries(counts).flatMap(([arrow, count]) =>
    count > 0 ? `${arrow} ${count.toLocaleString("en-US")} more` : [],
  );
  return [span(`  ${hidden.join("   ")}`, "warn")];
}

function windowOf(page: Page, scroll: number, height: number): Pick<Layout, "room" | "content"> {
  const { body, head = [], tail = [], question = [] } = page;
  // The question is never cut. In a small terminal the tail gives way first, and then the head.
  const spare = Math.max(0, height - question.length - Math.min(body.length, LEAST_BODY));
  const above = head.slice(0, spare);
  const below = [...tail.slice(0, spare - above.length), ...question];
  const rows = height - above.length - below.length;
  if (body.length <= rows) return { room: rows, content: [...above, ...body, ...below] };
  const room = Math.max(1, rows - 1);
  const first = firstRow(page, scroll, room);
  const marker = markerOf(page, first, first + room);
  return { room, content: [...above, ...body.slice(first, first + room), marker, ...below] };
}

export function layoutOf(state: State, act: Controller, size: Size, now: number): Layout {
  const screen = topOf(state);
  const width = Math.min(size.columns, WIDEST);
  const header = headerLines(state, width);
  const notices = noticeLines(state, width).slice(0, Math.floor(size.rows / 3));
  const free = size.rows - header.length - notices.length - RULES;
  // The keys depend on the page and the page on the rows that the keys leave, so try from one row up.
  for (let keyRows = 1; ; keyRows++) {
    const height = free - keyRows;
    const page = withCommonKeys(SCREENS[screen.kind]({ state, screen, act, width, height, now }), state, act);
    const shown = windowOf(page, screen.scroll, height);
    const keys = keyLines(page, page.body.length > shown.room, width);
    if (keys.length <= keyRows) return { page, width, header, notices, keys, ...shown };
  }
}
