import { removalActions } from "../diagnose/ownership.ts";
import { isDraining } from "../diagnose/probe-advice.ts";
import type { AdviceStep, Finding, Role } from "../diagnose/types.ts";
import { known } from "../evidence/seen.ts";
import { listOf } from "../evidence/text.ts";
import { rootOf } from "../evidence/tree.ts";
import { type Label, optionOf } from "./call-option.ts";
import { commandOf, requestOf } from "./calls.ts";
import { exposedBy } from "./guards.ts";
import { isAtRisk } from "./keep-list.ts";
import type { CallStep, ChecklistItem, Option, Situation } from "./types.ts";

export const inRole = ({ diagnosis }: Situation, role: Role): Finding[] =>
  diagnosis.findings.filter((finding) => finding.role === role);
export const callStepsOf = (options: Option[]): CallStep[] =>
  options.flatMap(({ next }) => (next?.kind === "call" ? [next] : []));

export const item = (
  purpose: AdviceStep["purpose"],
  text: string,
  commands: AdviceStep["commands"] = [],
): ChecklistItem => ({
  purpose,
  text,
  commands,
  resource: null,
});

/** Nested stacks can repeat a logical id, and then only the stack tells them apart. */
function nameAmong(findings: Finding[], { resource, stackName }: Finding): string {
  const { logicalId, stack } = resource;
  const repeated = findings.some(
    (other) => other.resource.logicalId === logicalId && other.resource.stack !== stack,
  );
  return repeated && stackName ? `${stackName}/${logicalId}` : logicalId;
}

export function checklistFor(findings: Finding[]): ChecklistItem[] {
  return findings.flatMap((finding) =>
    finding.remedy.steps.map((step) => ({
      ...step,
      resource: finding.resource,
      text: findings.length > 1 ? `${nameAmong(findings, finding)}: ${step.text}` : step.text,
    })),
  );
}

export const manual = (label: Label, checklist: ChecklistItem[]): Option[] =>
  checklist.length > 0 ? [optionOf(label, { kind: "manual", checklist })] : [];

const namesOf = (findings: Finding[]): string =>
  listOf(
    findings.map((finding) => nameAmong(findings, finding)),
    2,
  );

export function repair(situation: Situation): Option[] {
  // There is nothing to repair about a resource that must be left alone.
  const blockers = inRole(situation, "blocker").filter(
    ({ own, resource }) => own || !isAtRisk(situation, resource),
  );
  const label = {
    id: "manual",
    title: `Fix ${namesOf(blockers)} by hand`,
    detail: "You run the commands. Trying the stack again is a separate step.",
  };
  return manual(label, checklistFor(blockers));
}

export function redeploy(situation: Situation): Option[] {
  const triggers = inRole(situation, "trigger");
  const { status, bounced } = situation.diagnosis;
  const how =
    status === "CREATE_FAILED" || status === "UPDATE_FAILED"
      ? " Pass --disable-rollback: AWS requires it from this status."
      : "";
  const first =
    status === "ROLLBACK_COMPLETE"
      ? "Delete the stack first: it cannot be updated. Then deploy again."
      : `Deploy again.${how}`;
  const lasting = [...new Set(triggers.flatMap(({ remedy }) => remedy.prevention))].map((text) =>
    item("note", text),
  );
  if (bounced) {
    const label = {
      id: "manual",
      title: "Clear what cancelled the delete",
      detail: "The stack is intact. Deleting it is a separate step.",
    };
    return manual(label, checklistFor(triggers));
  }
  const label = {
    id: "redeploy",
    title: "Fix the cause and deploy again",
    detail: "unstick does not deploy; use the tool that owns the stack.",
  };
  return manual(label, [...checklistFor(triggers), ...lasting, item("change", first)]);
}

export function tidyUp(situation: Situation): Option[] {
  const left = inRole(situation, "leftover");
  const label = {
    id: "leftovers",
    title: `Deal with what was left behind: ${namesOf(left)}`,
    detail: "None of this holds the stack.",
  };
  return manual(label, checklistFor(left));
}

export function wait(situation: Situation): Option[] {
  const awaited = inRole(situation, "waiting");
  const deadlines = awaited.map((finding) => finding.wait?.timesOutAt ?? null);
  const until = deadlines.includes(null) ? null : (deadlines.sort().at(-1) ?? null);
  const label = {
    id: "wait",
    title: `Wait for ${namesOf(awaited) || "the operation"}`,
    detail: "Nothing is sent. The assistant keeps watching, and moves on when the stack does.",
  };
  return [optionOf(label, { kind: "wait", until, checklist: checklistFor(awaited) })];
}

/** Offered for what AWS lets go of by itself, in its own time. */
export function waitForRelease(situation: Situation): Option[] {
  const blockers = inRole(situation, "blocker");
  const lagging = blockers.filter(({ cause }) => cause === "replica-lag");
  const draining = blockers.filter(isDraining);
  if (lagging.length + draining.length === 0) return [];
  const label =
    lagging.length > 0
      ? {
          id: "wait",
          title: "Wait for the replicas to go, then retry",
          detail: "AWS removes them within a few hours. Nothing can hurry it.",
        }
      : {
          id: "wait",
          title: "Wait for Lambda to release its network interfaces, then retry",
          detail: "No function uses them any more. Lambda lets them go within 20 to 45 minutes.",
        };
  const checklist = lagging.length > 0 ? checklistFor(lagging) : [];
  return [optionOf(label, { kind: "wait", until: null, checklist })];
}

/** Where the only route exposes what the stack may not own: a way to make that route harmless. */
export function shield(situation: Situation, calls: Option[]): Option[] {
  const { evidence } = situation;
  const exposed = callStepsOf(calls).flatMap(({ effects }) => exposedBy(situation, effects));
  const actions = [...new Set(exposed.flatMap(({ resource }) => removalActions(evidence, resource)))];
  if (actions.length === 0) return [];
  const principal =
    situation.wishes.roleArn ?? known(rootOf(evidence).summary)?.roleArn ?? known(evidence.caller)?.arn ?? "";
  const kind = principal.includes(":user/") ? "user" : "role";
  const name = principal.includes(":assumed-role/")
    ? principal.split("/")[1]
    : principal.includes("/") && principal.split("/").at(-1);
  const policy = [`--${kind}-name`, name || "ROLE_NAME", "--policy-name", "unstick-shield"];
  const document = JSON.stringify({
    Version: "2012-10-17",
    Statement: [{ Effect: "Deny", Action: actions, Resource: "*" }],
  });
  const label = {
    id: "shield",
    title: `First deny ${listOf(actions)}`,
    detail: `The only route tries to delete ${listOf([...new Set(exposed.map(({ resource }) => resource.logicalId))])}. With the action denied, that try is harmless.`,
  };
  return manual(label, [
    item("change", `Deny the action to the ${kind} that CloudFormation acts as.`, [
      ["iam", `put-${kind}-policy`, ...policy, "--policy-document", document],
    ]),
    item("verify", "Check that the policy is in place, and give IAM a minute to spread it.", [
      ["iam", `get-${kind}-policy`, ...policy],
    ]),
    item(
      "note",
      "Now take the step that exposes it. The deny makes that one deletion fail, after which it can be kept.",
    ),
    item("change", "When the stack is free, remove the deny.", [["iam", `delete-${kind}-policy`, ...policy]]),
  ]);
}

/** Offered where permissions are the trouble. The operator's `--role-arn` then shapes every call. */
export function anotherRole(situation: Situation, calls: Option[]): Option[] {
  const denied = inRole(situation, "blocker").some(
    ({ cause }) => cause === "access-denied" || cause === "role-unavailable",
  );
  const step = callStepsOf(calls).find(({ call }) => call.op !== "force-delete");
  const forbidden = situation.house.forbids("change-role", rootOf(situation.evidence), situation.evidence);
  if (!denied || !step || situation.wishes.roleArn || forbidden) return [];
  const label = {
    id: "role",
    title: "Make the call with another role",
    detail: "The role stays on the stack for good: it can be replaced, never removed.",
  };
  return manual(label, [
    item(
      "inspect",
      "Choose a role that trusts cloudformation.amazonaws.com and may change these resources. You need iam:PassRole on it.",
      [["iam", "get-role", "--role-name", "ROLE_NAME", "--query", "Role.AssumeRolePolicyDocument"]],
    ),
    item(
      "change",
      "Give unstick the role (--role-arn, or a in the assistant) and read the preview. The call then has this form.",
      [commandOf(requestOf({ ...step.call, roleArn: "ROLE_ARN" }))],
    ),
  ]);
}

export function support({ evidence, diagnosis }: Situation): Option[] {
  const label = {
    id: "support",
    title: "Ask AWS Support",
    detail: `AWS documents no recovery from ${diagnosis.status}.`,
  };
  return manual(label, [
    item("note", "Do not delete the stack: that could destroy the resources that were being imported."),
    item("change", `Open a case for ${evidence.root}. \`unstick report\` drafts it.`),
  ]);
}
