import { type DriftView, driftViews } from "../../report/session-view.ts";
import { hanging, type Line, paragraph, span, stacked } from "../lines.ts";
import type { Page } from "../page.ts";
import { factLines, nameLines } from "./parts.ts";
import { refreshing, type StackContext } from "./stack-context.ts";

const MEANINGS: Readonly<Record<string, string>> = {
  IN_SYNC: "It matches the template.",
  DELETED: "It no longer exists, although the template still has it.",
  NOT_CHECKED: "AWS cannot check this type for drift.",
};

function driftLines({ name, drift, failure }: DriftView, width: number): Line[] {
  const meaning = failure ? `It could not be checked: ${failure}` : MEANINGS[drift?.status ?? ""];
  const facts = (drift?.differences ?? []).flatMap(({ path, expected, actual }) => [
    { label: "Property", value: path },
    { label: "Expected", value: expected },
    { label: "Actual", value: actual },
  ]);
  const told = [...(meaning ? paragraph(meaning, width - 2) : []), ...factLines(facts, width - 2)];
  return [...nameLines(name, [drift?.status ?? null], width), ...hanging([span("  ")], told)];
}

export function drift(context: StackContext): Page {
  const { session, assessment, width } = context;
  const checked = driftViews(assessment);
  const busy = session.reading || session.enriching;
  const none = busy
    ? "Comparing the failed resources with the template…"
    : "No failed resource can be checked.";
  return {
    title: "Drift",
    body:
      checked.length > 0
        ? stacked(...checked.map((each) => driftLines(each, width)))
        : paragraph(none, width),
    bindings: { refresh: refreshing(context, "check again") },
  };
}
