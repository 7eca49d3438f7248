import type { Controller } from "./controller.ts";
import type { Action } from "./keys.ts";
import type { Line } from "./lines.ts";
import type { Screen, State } from "./store.ts";

export interface Binding {
  hint: string;
  run(): void;
}

export type Bindings = Partial<Record<Action, Binding | false | null>>;

/** The entries of a list, and the rows of the body that the one under the cursor takes. */
export interface List {
  ids: string[];
  /** The first row of each entry. */
  starts: number[];
  index: number;
  from: number;
  to: number;
}

/** What a screen shows and which keys it answers. */
export interface Page {
  title: string;
  /** Pinned above and below the body, which scrolls. */
  head?: Line[];
  body: Line[];
  tail?: Line[];
  /** Pinned just above the keys. */
  question?: Line[];
  list?: List;
  /** `taken`: letters are text. `dropped`: they were meant for a question that is not being asked. */
  text?: "taken" | "dropped";
  bindings: Bindings;
}

export interface Context {
  state: State;
  screen: Screen;
  act: Controller;
  width: number;
  /** The rows that are left for a page between the header and the keys. */
  height: number;
  now: number;
}

/** The body of a page that is a list. Without a cursor it stands on the first entry. */
export function listed<Entry extends { id: string }>(
  entries: readonly Entry[],
  cursor: string | null,
  draw: (entry: Entry, here: boolean) => Line[],
): { body: Line[]; list: List; current: Entry | undefined } {
  const ids = entries.map(({ id }) => id);
  const index = Math.max(0, ids.indexOf(cursor ?? ""));
  const list: List = { ids, starts: [], index, from: 0, to: 0 };
  const body: Line[] = [];
  entries.forEach((entry, at) => {
    list.starts.push(body.length);
    if (at === index) list.from = body.length;
    body.push(...draw(entry, at === index));
    if (at === index) list.to = body.length;
  });
  return { body, list, current: entries[index] };
}

const clamped = (value: number, most: number): number => Math.max(0, Math.min(value, most));

/** The first row of the body to show in `room` rows. A list keeps its cursor in the middle. */
export function firstRow({ body, list }: Page, scroll: number, room: number): number {
  if (!list) return clamped(scroll, body.length - room);
  const spare = room - (list.to - list.from);
  if (spare < 0) return list.from + clamped(scroll, -spare);
  return clamped(list.from - Math.floor(spare / 2), body.length - room);
}

/** The operator's place after moving by `step` rows or entries. An entry taller than the window scrolls first. */
export function moved({ body, list }: Page, { scroll }: Screen, room: number, step: number): Partial<Screen> {
  const hidden = (list ? list.to - list.from : body.length) - room;
  const from = clamped(scroll, hidden);
  const to = clamped(from + step, hidden);
  if (!list || (to !== from && Number.isFinite(step))) return { scroll: to };
  const index = clamped(list.index + step, list.ids.length - 1);
  return index === list.index ? {} : { cursor: list.ids[index] ?? null, scroll: 0 };
}
