import { KEYS } from "../keys.ts";
import { indented, type Line, padded, section, span, stacked } from "../lines.ts";
import type { Context, Page } from "../page.ts";

const PROMISES = [
  "Nothing changes until you confirm a step on its preview.",
  "A delete, or a step that destroys something, needs the stack's name typed.",
  "The stack is read again before sending. If it has moved, nothing is sent.",
  "Quitting stops watching. An operation that has started goes on in AWS.",
];

const KEY = 10;
const COLUMN = 38;

function keyTable(width: number): Line[] {
  const cells = Object.values(KEYS).map(({ shown, help: does }) => [
    span(padded(`  ${shown}`, KEY), "accent"),
    span(padded(does, COLUMN - KEY)),
  ]);
  if (width < 2 * COLUMN) return cells;
  const half = Math.ceil(cells.length / 2);
  return cells.slice(0, half).map((left, row) => [...left, ...(cells[half + row] ?? [])]);
}

export function help({ act, width }: Context): Page {
  const promises = PROMISES.flatMap((text) => indented(text, 2, width));
  return {
    title: "Help",
    body: stacked(section("Keys", keyTable(width)), section("What you can count on", promises)),
    bindings: { help: { hint: "close", run: act.back } },
  };
}
