import { known } from "../evidence/seen.ts";
import { listOf } from "../evidence/text.ts";
import {
  isDeleted,
  lineageOf,
  nameOf,
  resourceIn,
  rootOf,
  stackOf,
  statusOf,
  treeOf,
} from "../evidence/tree.ts";
import type { Evidence, StackRecord } from "../evidence/types.ts";
import { callOption } from "./call-option.ts";
import { childBehind, keptByEarlierCall, remainingIn } from "./delete-effects.ts";
import { keepChoices } from "./keep-list.ts";
import { block, blockedOption } from "./option.ts";
import type { Option, Situation } from "./types.ts";
import { keptAround } from "./wishes.ts";

/** Its parent still lists it, and has not been told to keep it. */
function isHeld(evidence: Evidence, stack: StackRecord): boolean {
  if (!stack.parent) return true;
  const parent = stackOf(evidence, stack.parent.stack);
  const listed = resourceIn(parent, stack.parent.logicalId);
  if (isDeleted(parent)) return false;
  if (!listed) return parent.resources.state !== "complete";
  return (
    childBehind(evidence, parent, listed) === stack && !/^DELETE_(SKIPPED|COMPLETE)$/.test(listed.status)
  );
}

/** The `DELETE_FAILED` nested stack to clear first: the deepest and, of those, one whose exports are free. */
function nextChild(situation: Situation): StackRecord | null {
  const { evidence } = situation;
  const depth = (stack: StackRecord): number => lineageOf(evidence, stack).length;
  const importers = (stack: StackRecord): number => Object.values(known(stack.importers) ?? {}).flat().length;
  const failed = treeOf(evidence).filter(
    (stack) =>
      stack.parent !== null &&
      statusOf(stack) === "DELETE_FAILED" &&
      lineageOf(evidence, stack).every((member) => isHeld(evidence, member)) &&
      !keptAround(situation, stack),
  );
  return failed.sort((a, b) => depth(b) - depth(a) || importers(a) - importers(b))[0] ?? null;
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
  const keeping = retain(situation, nextChild(situation) ?? root);
  const keepsSomething = keeping.some(({ editable }) => editable?.choices.some(({ why }) => why !== null));
  return [
    ...(keepsSomething ? [...keeping, retry(situation, root)] : [retry(situation, root), ...keeping]),
    callOption(situation, force, { op: "force-delete", stack: root.key }),
  ];
}

export function fromRollbackFailed(situation: Situation): Option[] {
  const child = nextChild(situation);
  const whole = plainDelete(
    situation,
    "A stack that failed to create can only be deleted. If that fails too, resources can be kept.",
  );
  return child ? [...retain(situation, child), retry(situation, child), whole] : [whole];
}
