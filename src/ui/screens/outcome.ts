import { resultOf } from "../../report/outcome.ts";
import { cleanText, commandsRun, withShortCallers } from "../../report/session-view.ts";
import type { FindingView } from "../../report/types.ts";
import { commandsLines } from "../command-lines.ts";
import { BLANK, indented, item, type Line, paragraph, section, span, stacked } from "../lines.ts";
import type { Page } from "../page.ts";
import { adviceLines, headline, subjectLines, verdictLines } from "./parts.ts";
import type { StackContext } from "./stack-context.ts";

/** What to do about it can wait until the stack is free. */
const leftoverLines = (leftover: FindingView, withAdvice: boolean, width: number): Line[] => [
  ...subjectLines(leftover, [leftover.type], width),
  ...(withAdvice ? adviceLines(leftover.advice, width) : []),
];

export function outcome({ session, assessment, view, act, width }: StackContext): Page {
  const last = session.outcomes.at(-1);
  if (!last) return { title: "Outcome", body: [], bindings: {} };
  const [word, tone] = resultOf(last);
  const result = [
    ...headline(cleanText(`${word}: ${last.title}`), tone, width),
    ...indented(cleanText(last.message), 2, width),
    ...last.details.flatMap((detail) => item([span("  · ", "faint")], cleanText(detail), width)),
  ];
  const remains = view.verdict === "stuck" || view.verdict === "in-progress";
  const next = remains && view.options.find(({ recommended }) => recommended);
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
      section("Left behind", stacked(...view.leftovers.map((left) => leftoverLines(left, !remains, width)))),
      section("This step, for the AWS CLI", commandsLines(commandsRun(last, assessment), width)),
    ),
    question: next && !session.problem ? [BLANK, ...paragraph(`Next: ${next.title}`, width, "strong")] : [],
    bindings: { open: { hint: "continue", run: act.back } },
  };
}
