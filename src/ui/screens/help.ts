import { KEYS } from "../keys.ts";
import { indented, item, padded, section, span, stacked } from "../lines.ts";
import type { Context, Page } from "../page.ts";

const PROMISES = [
  "Nothing is changed until you confirm a step on its preview.",
  "A step that destroys something needs the stack's name typed out. Any other needs y.",
  "The stack is read again just before sending. If it has moved, nothing is sent.",
  "Quitting stops watching. An operation that has started goes on in AWS.",
];

export function help({ act, width }: Context): Page {
  const keys = Object.values(KEYS).flatMap(({ shown, help: does }) =>
    item([span(padded(`  ${shown}`, 11), "accent")], does, width),
  );
  const promises = PROMISES.flatMap((text) => indented(text, 2, width));
  return {
    title: "Help",
    body: stacked(section("What you can count on", promises), section("Keys", keys)),
    bindings: { help: { hint: "close", run: act.back } },
  };
}
