import { listOf } from "../evidence/text.ts";
import { lineageOf, nameOf, resourceIn, rootOf, stackOf, statusOf, treeOf } from "../evidence/tree.ts";
import type { Evidence, StackRecord } from "../evidence/types.ts";
import { blockedOption, callOption } from "./call-option.ts";
import { keptByEarlierCall, remainingIn } from "./delete-effects.ts";
import { block } from "./guards.ts";
import { keepChoices } from "./keep-list.ts";
import type { Option, Situation } from "./types.ts";

/** The deepest nested stack that is `DELETE_FAILED` and that no parent has been told to keep. */
function deepestFailedChild(evidence: Evidence): StackRecord | null {
  const isHeld = ({ parent }: StackRecord): boolean =>
    parent === null ||
    !/^DELETE_(SKIPPED|COMPLETE)$/.test(
      resourceIn(stackOf(evidence, parent.stack), parent.logicalId)?.status ?? "",
    );
  const depth = (stack: StackRecord): number => lineageOf(evidence, stack).length;
  const failed = treeOf(evidence).filter(
    (stack) =>
      stack.parent !== null &&
      statusOf(stack) === "DELETE_FAILED" &&
      lineageOf(evidence, stack).every(isHeld),
  );
  return failed.sort((a, b) => depth(b) - depth(a))[0] ?? null;
}

const called = (stack: StackRecord): string =>
  stack.parent ? `nested stack ${stack.parent.logicalId}` : "the stack";
const thenRoot = (evidence: Evidence, stack: StackRecord): string =>
  stack.parent ? ` ${nameOf(rootOf(evidence))} itself is a later step.` : "";

function retain(situation: Situation, stack: StackRecord): Option[] {
  const choices = keepChoices(situation, stack);
  const kept = choices
    .filter(({ chosen }) => chosen)
    .map(({ id }) => id)
    .sort();
  if (choices.length === 0) return [];
  const label = {
    id: "retain",
    title: `Delete ${called(stack)}, keeping ${kept.length > 0 ? listOf(kept, 2) : "what you choose"}`,
    detail: `The delete resumes, and everything that is not kept goes.${thenRoot(situation.evidence, stack)}`,
  };
  const option =
    kept.length > 0
      ? callOption(situation, label, { op: "delete", stack: stack.key, retain: kept })
      : blockedOption(
          label,
          block("Nothing is on the keep list.", "Choose what to keep, or retry the delete."),
        );
  return [{ ...option, editable: { list: "keep", choices } }];
}

function retry(situation: Situation, stack: StackRecord): Option {
  const stillKept = remainingIn(stack)
    .filter((resource) => keptByEarlierCall(stack, resource))
    .map(({ logicalId }) => logicalId)
    .sort();
  const keeping = stillKept.length > 0 ? `, still keeping ${listOf(stillKept, 2)}` : "";
  const label = {
    id: "retry",
    title: `Retry the delete${stack.parent ? ` of ${called(stack)}` : ""}${keeping}`,
    detail: `It works once nothing is in the way, and then everything that remains goes.${thenRoot(situation.evidence, stack)}`,
  };
  return callOption(situation, label, { op: "delete", stack: stack.key, retain: stillKept });
}

export function plainDelete(situation: Situation, detail: string): Option {
  const label = { id: "delete", title: "Delete the stack", detail };
  return callOption(situation, label, { op: "delete", stack: situation.evidence.root, retain: [] });
}

export function fromDeleteFailed(situation: Situation): Option[] {
  const root = rootOf(situation.evidence);
  const force = {
    id: "force",
    title: "Force the delete (last resort)",
    detail:
      "It does not delete harder: it abandons whatever fails. It cannot be trusted to protect anything.",
  };
  const keeping = retain(situation, deepestFailedChild(situation.evidence) ?? root);
  const keepsSomething = keeping.some(({ editable }) => editable?.choices.some(({ why }) => why !== null));
  return [
    ...(keepsSomething ? [...keeping, retry(situation, root)] : [retry(situation, root), ...keeping]),
    callOption(situation, force, { op: "force-delete", stack: root.key }),
  ];
}

export function fromRollbackFailed(situation: Situation): Option[] {
  const child = deepestFailedChild(situation.evidence);
  const whole = plainDelete(
    situation,
    "A stack that failed to create can only be deleted. If that fails too, resources can be kept.",
  );
  return child ? [...retain(situation, child), retry(situation, child), whole] : [whole];
}
