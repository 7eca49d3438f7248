// What surrounds a page: notices, the valid keys, and word of work in the background.
import { cleanText } from "../report/session-view.ts";
import { ACTIONS, type Action, KEYS } from "./keys.ts";
import { BLANK, flowed, indented, item, type Line, span } from "./lines.ts";
import type { Bindings, Page } from "./page.ts";
import { type State, topOf } from "./store.ts";

const hint = (key: string, does: string): Line => [span(key, "strong"), span(` ${does}`, "faint")];

const hintsFor = (actions: Action[], bindings: Bindings): Line[] =>
  actions.flatMap((action) => {
    const binding = bindings[action];
    return binding ? [hint(KEYS[action].shown, binding.hint)] : [];
  });

const GAP = span("  ");
const COMMON: Action[] = ["refresh", "help", "quit"];

/** The keys of this screen. */
export function keyLines({ list, bindings }: Page, scrolls: boolean, width: number): Line[] {
  const moves = list && list.ids.length > 1 ? "move" : scrolls && "scroll";
  const own = ACTIONS.filter((action) => !COMMON.includes(action));
  const hints = [...(moves ? [hint("↑↓", moves)] : []), ...hintsFor(own, bindings)];
  return hints.length > 0 ? flowed(hints, GAP, width) : [BLANK];
}

/** The keys that nearly every screen has, which stand apart in the rule above the others. */
export function commonKeyLine({ bindings, text }: Page): Line {
  const hints = [...hintsFor(COMMON, bindings), ...(text ? [hint("Ctrl-C", "quit")] : [])];
  return hints.flatMap((line, index) => (index > 0 ? [GAP, ...line] : line));
}

export function noticeLines({ session, notice }: State, width: number): Line[] {
  const problem = session?.assessment && session.problem;
  if (!problem) return notice ? item([span("› ", "warn")], cleanText(notice), width, "warn") : [];
  return [
    ...item([span("✗ ", "danger")], cleanText(problem.cause), width, "danger"),
    ...indented(cleanText(problem.next), 2, width, "strong"),
    ...indented("What you see was read before that. Afterwards, r reads it again.", 2, width, "faint"),
  ];
}

export const WATCHING = "watching";

/** What is going on in the background, if anything. */
export function activityOf(state: State): string | null {
  const { session, stackName, fleet } = state;
  if (topOf(state).kind === "mfa") return null;
  if (topOf(state).kind === "fleet") return fleet?.pending === 0 ? null : "listing stacks";
  if (!session) return stackName === null ? null : "connecting";
  if (session.progress) return "working";
  if (session.reading) return "reading the stack";
  if (session.enriching) return "asking CloudTrail and probes";
  return session.assessment?.diagnosis.verdict === "in-progress" && !session.problem ? WATCHING : null;
}
