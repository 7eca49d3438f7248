import { setResourceStatus } from "./events.ts";
import { type Actor, roleNameOf } from "./identities.ts";
import { reasonOf } from "./reasons.ts";
import { generatePhysicalId, usualCall } from "./resource-types.ts";
import { Signal, type Task } from "./scheduler.ts";
import type { Action, ApiCall, Outcome, Pending, Phase, Step } from "./spec.ts";
import { type Resource, rootOf, type Stack } from "./stack.ts";
import { seconds } from "./time.ts";
import type { World } from "./world.ts";

const HOOKS = { create: "onCreate", update: "onUpdate", delete: "onDelete" } as const;

export function cancellation(action: Action): string {
  return `Resource ${action === "create" ? "creation" : action} cancelled`;
}

/** CloudFormation acts as the stack's role or, without one, as whoever started the operation. */
function executorOf(stack: Stack): Actor {
  const roleArn = stack.roleArn ?? rootOf(stack).roleArn;
  const principal = roleArn
    ? { role: roleNameOf(roleArn), name: "AWSCloudFormation" }
    : stack.operation.actor;
  return { ...principal, invokedBy: "cloudformation.amazonaws.com" };
}

function record({ world, stack }: Step, call: ApiCall): string {
  return world.trail.record(call, executorOf(stack), stack.region).requestId;
}

function* hang(step: Step, pending: Pending, interrupts: Signal[]): Task<Outcome> {
  const { world, resource } = step;
  const finished = new Signal();
  let result: Outcome = {};
  const finish = (outcome: Outcome): void => {
    result = outcome;
    world.pending.delete(resource);
    finished.fire();
  };
  world.pending.set(resource, {
    ...pending,
    step,
    since: world.now(),
    requestId: world.random.uuid(),
    finish,
  });
  yield { signals: [finished, ...interrupts] };
  world.pending.delete(resource);
  return result;
}

/** Takes one resource, other than a nested stack, from `*_IN_PROGRESS` to its end. True on success. */
export function* runStep(world: World, resource: Resource, action: Action, phase: Phase): Task<boolean> {
  const { stack, spec } = resource;
  const verb = action.toUpperCase();
  const step = { world, stack, resource, action, phase, attempt: ++resource.attempts[action] };
  const interrupts = phase === "forward" ? [stack.halt] : [];
  const fail = (reason: string): false => {
    setResourceStatus(world, resource, `${verb}_FAILED`, reason);
    return false;
  };

  setResourceStatus(world, resource, `${verb}_IN_PROGRESS`);
  if (action === "create")
    resource.physicalId = spec.physicalId ?? generatePhysicalId(resource, world.random);
  const behaviour = spec[HOOKS[action]] ?? world.behaviours[spec.type]?.[HOOKS[action]];
  let outcome = behaviour?.(step) ?? {};

  const usual = outcome.fail ? undefined : usualCall(resource, action);
  for (const call of outcome.calls ?? (usual ? [usual] : [])) record(step, call);
  if (action === "create") {
    // A create that the service refuses leaves nothing behind; one that is accepted and then fails does.
    resource.exists = !outcome.fail || outcome.seconds !== undefined;
    if (resource.exists)
      setResourceStatus(world, resource, "CREATE_IN_PROGRESS", "Resource creation Initiated");
    else resource.physicalId = spec.physicalId ?? "";
  }
  if (outcome.note) setResourceStatus(world, resource, `${verb}_IN_PROGRESS`, outcome.note);

  if (outcome.pending) outcome = yield* hang(step, outcome.pending, interrupts);
  else {
    const duration = outcome.seconds ?? (outcome.fail ? 1 : world.random.between(2, 6));
    yield { ms: Math.round(seconds(duration + world.random.next())), signals: interrupts };
  }

  if (interrupts.some(({ fired }) => fired)) return fail(cancellation(action));
  if (typeof outcome.fail === "string") return fail(outcome.fail);
  if (outcome.fail) return fail(reasonOf(outcome.fail, record(step, outcome.fail), world.random));
  if (action === "delete") (spec.onDeleted ?? world.behaviours[spec.type]?.onDeleted)?.(step);
  setResourceStatus(world, resource, `${verb}_COMPLETE`);
  return true;
}
