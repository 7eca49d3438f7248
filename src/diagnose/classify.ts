import type { Gap } from "../evidence/seen.ts";
import type { Cause } from "./causes.ts";
import { parseReason } from "./reason.ts";
import { RULES } from "./rules/index.ts";
import type { Example, Rule, Subject } from "./rules/rule.ts";
import type { Finding, Remedy } from "./types.ts";

export interface Classification {
  cause: Cause;
  innerCause: Cause | null;
  rule: Finding["rule"];
  summary: string;
  remedy: Remedy;
  /** Rules that threw. */
  gaps: Gap[];
}

function subjectOf({ reason, ...given }: Example): Subject {
  const unknown = { type: null, stack: null, logicalId: null, physicalId: null, status: null };
  return { ...unknown, phase: "unknown", refs: {}, changed: [], ...given, reason: parseReason(reason) };
}

/** What one failure means. */
export function classify(failure: Example, rules: readonly Rule[] = RULES): Classification {
  const subject = subjectOf(failure);
  const gaps: Gap[] = [];
  for (const rule of rules.toSorted((a, b) => b.specificity - a.specificity)) {
    try {
      if (!rule.matches(subject)) continue;
      const { summary, ...remedy } = rule.explain(subject);
      return {
        cause: rule.cause,
        innerCause: null,
        rule: { id: rule.id, layer: rule.layer },
        summary,
        remedy,
        gaps,
      };
    } catch (error) {
      gaps.push({ why: "rule-error", detail: `The rule ${rule.id} failed`, message: String(error) });
    }
  }
  const summary = subject.reason.message || "CloudFormation gave no reason.";
  return {
    cause: "unknown",
    innerCause: null,
    rule: null,
    summary,
    remedy: { outlook: "unknown", steps: [], prevention: [] },
    gaps,
  };
}
