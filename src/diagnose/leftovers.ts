import { usableId } from "../evidence/ids.ts";
import type { Command } from "../evidence/seen.ts";
import { isNestedStack } from "../evidence/tree.ts";
import { wasSkippedInRollback } from "./causality.ts";
import type { AdviceStep, Finding } from "./types.ts";

function resourceCommand(verb: string, { type, physicalId }: Finding): Command[] {
  const id = usableId(physicalId);
  if (!id || !type?.startsWith("AWS::")) return [];
  return isNestedStack({ type }) ? [] : [["cloudcontrol", verb, "--type-name", type, "--identifier", id]];
}

/** Says what a leftover is and what to do about it. */
export function withLeftoverAdvice(finding: Finding): Finding {
  if (finding.role !== "leftover") return finding;
  const skipped = wasSkippedInRollback(finding);
  const summary = skipped
    ? "It was skipped, so the stack is green but this resource does not match the template."
    : finding.status === "DELETE_FAILED"
      ? "Clean-up could not delete it, so CloudFormation dropped it from the stack. It still exists."
      : "It was kept. It still exists, outside any stack, and may go on billing.";
  const steps: AdviceStep[] = [
    {
      purpose: "inspect",
      text: "Look at it as it is now.",
      commands: resourceCommand("get-resource", finding),
    },
  ];
  return { ...finding, summary, remedy: { ...finding.remedy, steps } };
}
