import { resultOf } from "../../report/outcome.ts";
import { cleanText, commandsRun, withShortCallers } from "../../report/session-view.ts";
import type { FindingView, View } from "../../report/types.ts";
import { commandsLines } from "../command-lines.ts";
import {
  BLANK,
  hanging,
  idLines,
  indented,
  item,
  type Line,
  paragraph,
  section,
  span,
  stacked,
  widthOf,
} from "../lines.ts";
import type { Page } from "../page.ts";
import { adviceLines, headline, isUnfinished, nameLines, subjectLines, verdictLines } from "./parts.ts";
import { remembered } from "./remembered.ts";
import { refreshing, type StackContext } from "./stack-context.ts";

function rollLines({ name, type, physicalId }: FindingView, width: number): Line[] {
  const named = hanging([span("  ")], nameLines(name, [type], width - 2));
  const beside = [...(named[0] ?? []), span(`  ${physicalId ?? ""}`, "accent")];
  if (named.length === 1 && widthOf(beside) <= width) return [beside];
  return [...named, ...idLines(physicalId ?? "", 2, width, "accent")];
}

/** Each is named before any is explained. What to do about them can wait until the stack is free. */
const leftoverLines = remembered((view: View, width): { roll: Line[]; advice: Line[] } => {
  const advised = (leftover: FindingView): Line[] => [
    ...subjectLines(leftover, [leftover.type], width),
    ...adviceLines(leftover.advice, width),
  ];
  const advice = isUnfinished(view) ? [] : stacked(...view.leftovers.map(advised));
  if (advice.length > 0 && view.leftovers.length === 1) return { roll: advice, advice: [] };
  return { roll: view.leftovers.flatMap((leftover) => rollLines(leftover, width)), advice };
});

export function outcome(context: StackContext): Page {
  const { session, assessment, view, act, width } = context;
  const last = session.outcomes.at(-1);
  if (!last) return { title: "Outcome", body: [], bindings: {} };
  const [word, tone] = resultOf(last);
  const result = [
    ...headline(cleanText(`${word}: ${last.title}`), tone, width),
    ...indented(cleanText(last.message), 2, width),
    ...last.details.flatMap((detail) => item([span("  · ", "faint")], cleanText(detail), width)),
  ];
  const left = leftoverLines(view, width);
  const next = isUnfinished(view) && view.options.find(({ recommended }) => recommended);
  const now = [
    ...verdictLines(view, width),
    ...view.heldBy
      .slice(0, 3)
      .flatMap(({ name, summary }) => indented(`Held by ${name}: ${withShortCallers(summary)}`, 2, width)),
  ];
  return {
    title: "Outcome",
    body: stacked(
      result,
      // After a failed read the assessment is still the one from before the step.
      session.problem ? [] : now,
      section("Left behind", left.roll),
      section("This step, for the AWS CLI", commandsLines(commandsRun(last, assessment), width)),
      section("What to do about what was left", left.advice),
    ),
    question: next && !session.problem ? [BLANK, ...paragraph(`Next: ${next.title}`, width, "strong")] : [],
    bindings: { open: { hint: "continue", run: act.back }, refresh: session.problem && refreshing(context) },
  };
}
