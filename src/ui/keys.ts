import type { Key } from "ink";

/** The one key map. Hints, help and dispatch all come from it. A one-character name is that character. */
export const KEYS = {
  up: { names: ["up", "k"], shown: "↑ k", help: "Up" },
  down: { names: ["down", "j"], shown: "↓ j", help: "Down" },
  pageUp: { names: ["pageUp"], shown: "PgUp", help: "A page up" },
  pageDown: { names: ["pageDown"], shown: "PgDn", help: "A page down" },
  first: { names: ["home", "g"], shown: "Home g", help: "To the top" },
  last: { names: ["end", "G"], shown: "End G", help: "To the bottom" },
  yes: { names: ["y", "Y"], shown: "y", help: "Confirm, if nothing goes" },
  toggle: { names: [" "], shown: "Space", help: "Tick or untick" },
  open: { names: ["enter"], shown: "Enter", help: "Open" },
  ids: { names: ["right"], shown: "→", help: "Show a preview's ids" },
  edit: { names: ["tab"], shown: "Tab", help: "Edit the keep or skip list" },
  filter: { names: ["/"], shown: "/", help: "Filter a list" },
  evidence: { names: ["e"], shown: "e", help: "Evidence and advice" },
  timeline: { names: ["t"], shown: "t", help: "Timeline" },
  role: { names: ["a"], shown: "a", help: "Act as another role" },
  vouch: { names: ["v"], shown: "v", help: "Vouch for a resource" },
  refresh: { names: ["r"], shown: "r", help: "Read everything again" },
  back: { names: ["escape"], shown: "Esc", help: "Go back, or decline" },
  help: { names: ["?"], shown: "?", help: "This help" },
  quit: { names: ["q"], shown: "q", help: "Quit; Ctrl-C always does" },
} as const satisfies Record<string, { names: readonly string[]; shown: string; help: string }>;

export type Action = keyof typeof KEYS;
export const ACTIONS = Object.keys(KEYS) as Action[];

export const actionOf = (name: string): Action | undefined =>
  ACTIONS.find((action) => KEYS[action].names.some((known) => known === name));

/** Whether a key is text to a field. No field takes a question mark, so help stays within reach. */
export const isText = (name: string): boolean => /^[^\p{C}?]$/u.test(name);

const NAMED: readonly (readonly [keyof Key, string])[] = [
  ["upArrow", "up"],
  ["downArrow", "down"],
  ["rightArrow", "right"],
  ["pageUp", "pageUp"],
  ["pageDown", "pageDown"],
  ["home", "home"],
  ["end", "end"],
  ["return", "enter"],
  ["escape", "escape"],
  ["tab", "tab"],
  ["backspace", "backspace"],
  ["delete", "backspace"],
];

const CONTROLS: Readonly<Record<string, string>> = {
  "\r": "enter",
  "\n": "enter",
  "\t": "tab",
  "\x03": "ctrl-c",
  "\x15": "ctrl-u",
};

/** The keys in one of Ink's input events: fast typing arrives as a single string. */
export function keysIn(input: string, key: Key): string[] {
  const named = NAMED.find(([flag]) => key[flag]);
  if (named) return [named[1]];
  if (key.ctrl) return [`ctrl-${input}`];
  // Esc with another key hard on its heels reads as Alt, and must still decline.
  if (key.meta) return ["escape"];
  return [...input.replaceAll("\r\n", "\r")].map((character) => CONTROLS[character] ?? character);
}
