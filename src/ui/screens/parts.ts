// Pieces that several screens share.
import { withShortCallers } from "../../report/session-view.ts";
import { particularsOf } from "../../report/text-findings.ts";
import type { AdviceView, Fact, FindingView, View, Tone as ViewTone } from "../../report/types.ts";
import { commandsLines } from "../command-lines.ts";
import {
  BLANK,
  flowed,
  hanging,
  idLines,
  indented,
  item,
  type Line,
  padded,
  paragraph,
  span,
  stacked,
  type Tone,
} from "../lines.ts";
import type { Screen } from "../store.ts";

export const TONES: Readonly<Record<ViewTone, Tone>> = {
  good: "good",
  bad: "danger",
  warn: "warn",
  quiet: "faint",
};
const MARKS: Readonly<Record<ViewTone, string>> = { good: "✓", bad: "✗", warn: "!", quiet: "·" };

/** A sentence that a screen leads with, behind a mark for how good the news is. */
export const headline = (text: string, tone: ViewTone, width: number): Line[] =>
  item([span(`${MARKS[tone]} `, TONES[tone])], text, width, "strong");

export const isUnfinished = ({ verdict }: View): boolean => verdict === "stuck" || verdict === "in-progress";

export const verdictLines = (view: View, width: number): Line[] => [
  ...headline(view.headline, view.tone, width),
  ...indented(view.statusLine, 2, width),
];

export const warningLines = (warnings: readonly string[], width: number): Line[] =>
  warnings.flatMap((warning) => item([span("! ", "warn")], warning, width));

/** A name and what qualifies it, on one row where they fit. */
export const nameLines = (name: string, qualifiers: (string | null)[], width: number): Line[] =>
  flowed(
    [
      ...paragraph(name, width, "strong"),
      ...qualifiers.flatMap((text) => (text ? [[span(text, "faint")]] : [])),
    ],
    span("  "),
    width,
  );

const FACT_LABEL = 10;

export const factLines = (facts: Fact[], width: number, tone: Tone = "plain"): Line[] =>
  facts.flatMap(({ label, value }, index) => {
    const shown = facts[index - 1]?.label === label ? "" : label;
    return item([span(padded(`${shown} `, FACT_LABEL), "faint")], value, width, tone);
  });

export const adviceText = ({ text, destructive }: AdviceView): string =>
  destructive ? `Destructive: ${text}` : text;

export function adviceLines(advice: AdviceView[], width: number): Line[] {
  return advice.flatMap((step, index) => [
    ...item(
      [span(`  ${index + 1}. `, "faint")],
      adviceText(step),
      width,
      step.destructive ? "warn" : "plain",
    ),
    ...commandsLines(step.commands, width, 5),
  ]);
}

/** Which resource a finding is about, and what it means. */
export function subjectLines(finding: FindingView, qualifiers: (string | null)[], width: number): Line[] {
  const { name, physicalId, summary } = finding;
  return [
    ...hanging([span("  ")], nameLines(name, qualifiers, width - 2)),
    ...(physicalId ? idLines(physicalId, 2, width, "accent") : []),
    ...indented(withShortCallers(summary), 2, width),
  ];
}

/** All that is known of a finding, and what to do about it. */
export function findingLines(finding: FindingView, width: number): Line[] {
  const { type, status, at, advice, prevention } = finding;
  const facts = [...(at ? [{ label: "When", value: at }] : []), ...particularsOf(finding)];
  const lasting = prevention.map((value) => ({ label: "Prevent", value }));
  const listed = (some: Fact[]): Line[] => hanging([span("  ")], factLines(some, width - 2));
  return stacked(
    subjectLines(finding, [type, status], width),
    listed(facts),
    adviceLines(advice, width),
    listed(lasting),
  );
}

/** A question that is answered by typing. */
export function fieldLines(prompt: string, { typed, complaint }: Screen, width: number): Line[] {
  const answer = paragraph(typed, width - 3, "strong");
  answer.at(-1)?.push(span("▏", "chosen"));
  if (complaint) answer.push(...paragraph(complaint, width - 2, "danger"));
  return [BLANK, ...paragraph(prompt, width, "strong"), ...hanging([span("❯ ", "chosen")], answer)];
}
