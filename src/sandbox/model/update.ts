import { isDeepStrictEqual } from "node:util";
import { cleanUp } from "./cleanup.ts";
import { createResource } from "./create.ts";
import { failureSummary, setResourceStatus, setStackStatus, USER_INITIATED } from "./events.ts";
import { walk } from "./graph.ts";
import { runRollback } from "./rollback.ts";
import { Signal, type Task } from "./scheduler.ts";
import type { ResourceSpec, StackSpec } from "./spec.ts";
import { childOperation, newResource, type Resource, rootOf, type Stack, type Update } from "./stack.ts";
import { cancellation, runStep } from "./step.ts";
import type { World } from "./world.ts";

/** Like CloudFormation, this compares templates and never looks at the real resource. */
function differs(before: ResourceSpec, after: ResourceSpec): boolean {
  if (before === after) return false;
  return (
    before.child !== after.child ||
    before.physicalId !== after.physicalId ||
    !isDeepStrictEqual(before.properties, after.properties)
  );
}

/** Returns the resources that failed. */
function* updateResources(world: World, stack: Stack, next: StackSpec): Task<Resource[]> {
  const update: Update = {
    previous: stack.spec,
    touched: new Map(),
    added: [],
    spares: new Map(),
    failedInRollback: new Set(),
    children: [],
  };
  Object.assign(stack, { update, spec: next, updatedAt: world.now() });

  // The order of work follows the new template, so the walk is over stand-ins that carry the new specs.
  const wanted = Object.entries(next.resources).map(([id, spec]) => newResource(stack, id, spec));
  const failed = yield* walk(world, wanted, { order: "dependencies-first", halt: stack.halt }, (target) =>
    updateResource(world, update, target),
  );
  return failed.flatMap(({ logicalId }) => stack.resources.get(logicalId) ?? []);
}

function* updateResource(world: World, update: Update, target: Resource): Task<boolean> {
  const { stack, logicalId, spec } = target;
  const resource = stack.resources.get(logicalId);
  if (!resource) {
    stack.resources.set(logicalId, target);
    update.added.push(target);
    return yield* createResource(world, target);
  }

  const before = resource.spec;
  const isReplaced = spec.physicalId !== before.physicalId;
  if (isReplaced) update.spares.set(resource, { ...resource, attempts: target.attempts });
  resource.spec = spec;
  if (!differs(before, spec)) return true;
  update.touched.set(resource, before);
  if (resource.child && spec.child) {
    update.children.push(resource.child);
    return yield* updateChild(world, resource, resource.child, spec.child);
  }
  if (isReplaced) {
    const reason = "Requested update requires the creation of a new physical resource; hence creating one.";
    setResourceStatus(world, resource, "UPDATE_IN_PROGRESS", reason);
    resource.physicalId = spec.physicalId ?? resource.physicalId;
  }
  return yield* runStep(world, resource, "update", "forward");
}

function* updateChild(world: World, resource: Resource, child: Stack, next: StackSpec): Task<boolean> {
  const parent = resource.stack;
  setResourceStatus(world, resource, "UPDATE_IN_PROGRESS");
  child.operation = childOperation(world.random, parent, child.id);
  child.halt = new Signal();
  setStackStatus(world, child, "UPDATE_IN_PROGRESS", USER_INITIATED);
  const unlink = parent.halt.listen(() => child.halt.fire());
  const failed = yield* updateResources(world, child, next);
  unlink();

  if (parent.halt.fired) {
    setResourceStatus(world, resource, "UPDATE_FAILED", cancellation("update"));
    return false;
  }
  if (failed.length > 0) {
    if (rootOf(child).disableRollback) setStackStatus(world, child, "UPDATE_FAILED", failureSummary(failed));
    else beginAutomaticRollback(world, child, failed);
    const reason = `Embedded stack ${child.id} was not successfully updated. Currently in ${child.status} with reason: ${child.reason}`;
    setResourceStatus(world, resource, "UPDATE_FAILED", reason);
    return false;
  }
  setStackStatus(world, child, "UPDATE_COMPLETE_CLEANUP_IN_PROGRESS");
  setResourceStatus(world, resource, "UPDATE_COMPLETE");
  return true;
}

function beginAutomaticRollback(world: World, stack: Stack, failed: Resource[]): void {
  stack.operation = { ...stack.operation, id: world.random.uuid(), type: "ROLLBACK" };
  setStackStatus(world, stack, "UPDATE_ROLLBACK_IN_PROGRESS", failureSummary(failed));
}

export function* runUpdate(world: World, stack: Stack, next: StackSpec): Task {
  const { operation } = stack;
  const failed = yield* updateResources(world, stack, next);
  const wasCancelled = stack.operation !== operation;
  if (wasCancelled) return;
  if (failed.length === 0) {
    setStackStatus(world, stack, "UPDATE_COMPLETE_CLEANUP_IN_PROGRESS");
    yield* cleanUp(world, stack, "UPDATE_COMPLETE");
  } else if (stack.disableRollback) setStackStatus(world, stack, "UPDATE_FAILED", failureSummary(failed));
  else {
    beginAutomaticRollback(world, stack, failed);
    yield* runRollback(world, stack, new Set());
  }
}
