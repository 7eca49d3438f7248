import type { Assessment } from "../actions/types.ts";
import { Page, type TextStyle } from "./terminal.ts";
import { printFindings } from "./text-findings.ts";
import { printOption } from "./text-options.ts";
import type { AdviceView, FindingView, View } from "./types.ts";
import { viewOf } from "./view.ts";

export function whereOf({ context }: View): string {
  const { account, region, caller, fromFiles } = context;
  const parts = [
    account && `account ${account}`,
    region,
    fromFiles ? "read from files" : caller && `as ${caller.split(":").at(-1)}`,
  ];
  const text = parts.filter(Boolean).join(", ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The findings under their headings, in the order in which they are read. */
export function sectionsOf({
  startedBy,
  heldBy,
  waitingOn,
}: Pick<View, "startedBy" | "heldBy" | "waitingOn">): [title: string, findings: FindingView[]][] {
  const sections: [string, FindingView[]][] = [
    ["Started by", startedBy],
    ["Started by and held by", heldBy.filter(({ alsoStarted }) => alsoStarted)],
    ["Held by", heldBy.filter(({ alsoStarted }) => !alsoStarted)],
    ["Waiting on", waitingOn],
  ];
  return sections.filter(([, findings]) => findings.length > 0);
}

/** Advice that an option's checklist carries is said there, and only there. */
export function adviceOutside({ options }: View): (finding: FindingView) => AdviceView[] {
  const keyOf = (text: string, commands: string[]): string =>
    [text.replace(/^[\w-]+: /, ""), ...commands].join("\n");
  const listed = new Set(
    options.flatMap(({ checklist }) => checklist.map(({ text, commands }) => keyOf(text, commands))),
  );
  return ({ advice }) => advice.filter(({ text, commands }) => !listed.has(keyOf(text, commands)));
}

export function diagnosisText(assessment: Assessment, style: TextStyle): string {
  const view = viewOf(assessment);
  const page = new Page(style);
  const adviceOf = adviceOutside(view);
  page.say("", view.headline, view.tone);
  page.say("", view.statusLine);
  page.say("", whereOf(view), "quiet");
  for (const caution of view.cautions) page.say("! ", caution, "warn");

  for (const [title, findings] of sectionsOf(view)) printFindings(page, title, findings, adviceOf);
  if (view.cascadeLine) page.say("  ", view.cascadeLine, "quiet");
  printFindings(page, "Left behind", view.leftovers, adviceOf);

  if (view.options.length > 0) page.heading("Options");
  const notices = [
    view.noRecommendation,
    ...new Set(view.options.map(({ preview }) => preview?.unapprovable)),
  ];
  for (const notice of notices) if (notice) page.say("  ", notice, "warn");
  if (notices.some(Boolean)) page.gap();
  view.options.forEach((option, index) => {
    printOption(page, option, index + 1);
  });

  if (view.gaps.length > 0) page.heading("Not known");
  for (const { text, commands } of view.gaps) {
    page.say("  - ", text);
    page.commands("      ", commands);
  }
  return page.toString();
}
