import type { Assessment } from "../actions/types.ts";
import { utcText } from "../evidence/time.ts";
import { findingBlocks, gapBlocks, timelineTable } from "./markdown-parts.ts";
import { firstChecks, optionBlocks } from "./markdown-steps.ts";
import { bullets, code, documentOf, fenced, plain, prose, section } from "./markdown-syntax.ts";
import { summaryLines } from "./summary.ts";
import { adviceOutside, inReadingOrder, sectionsOf } from "./text.ts";
import type { View } from "./types.ts";
import { viewOf } from "./view.ts";

function followUps({ options, startedBy, heldBy, waitingOn }: View): string[] {
  const effects = options.find(({ recommended }) => recommended)?.preview?.effects ?? [];
  const named = (fate: string): string =>
    effects.flatMap((effect) => (effect.fate === fate ? code(effect.name) : [])).join(", ");
  const afterwards = [
    named("kept") &&
      `The recommended way leaves ${named("kept")} outside any stack. Import or remove what is kept: it goes on billing, and its name can collide with the next deployment.`,
    named("snapshotted") && `Delete the snapshots of ${named("snapshotted")} once nobody needs them.`,
    named("diverges") && `Make ${named("diverges")} match the template again before the next update.`,
  ];
  const listed = new Set(options.flatMap(({ checklist }) => checklist.map(({ text }) => text)));
  const prevention = new Set(
    [...startedBy, ...heldBy, ...waitingOn].flatMap((finding) => finding.prevention),
  );
  return bullets([
    ...afterwards.filter(Boolean),
    ...[...prevention].filter((text) => !listed.has(text)).map(prose),
  ]);
}

function waysOut({ options, noRecommendation }: View, { evidence }: Assessment): string[] {
  return [
    ...(options.length > 1
      ? [`These are alternatives, not a sequence. ${noRecommendation ?? ""}`.trim()]
      : []),
    ...inReadingOrder(options).flatMap((option, index) =>
      optionBlocks(option, index < 26 ? String.fromCharCode(65 + index) : String(index + 1), evidence),
    ),
  ];
}

/** A document that someone can follow with the AWS CLI alone. */
export function runbookMarkdown(assessment: Assessment): string {
  const view = viewOf(assessment);
  const { context } = view;
  const { evidence, diagnosis } = assessment;
  const adviceOf = adviceOutside(view);
  const turns = view.timeline.filter(
    ({ tone, subject, source }) => tone === "bad" || source === "cloudtrail" || subject.endsWith(" (stack)"),
  );
  return documentOf([
    `# Runbook for ${plain(context.stack)}`,
    ...fenced("text", summaryLines(view)),
    ...bullets([
      ...(context.arn ? [`Stack: ${code(context.arn)}`] : []),
      context.fromFiles
        ? "Made from files, which may be older than the stack's present state."
        : `Read from AWS at ${context.readAt}.`,
      ...view.cautions.map((caution) => `**Caution.** ${plain(caution)}`),
    ]),
    ...section("## What the evidence shows", [
      ...sectionsOf(view).flatMap(([title, findings]) =>
        findings.flatMap((finding) => findingBlocks(title, finding, adviceOf(finding))),
      ),
      ...(view.cascadeLine ? [plain(view.cascadeLine)] : []),
      ...view.leftovers.flatMap((finding) => findingBlocks("Left behind:", finding, adviceOf(finding))),
    ]),
    ...section("## What is not known", gapBlocks(view.gaps)),
    ...section(
      "## Before you change anything",
      view.options.length > 0 ? firstChecks(view, evidence, diagnosis.since && utcText(diagnosis.since)) : [],
    ),
    ...section("## Ways out", waysOut(view, assessment)),
    ...section("## Follow-ups", followUps(view)),
    ...section("## Failures and turning points", timelineTable(turns)),
  ]);
}
