import { resolve } from "./references.ts";
import type { Action } from "./spec.ts";
import { type Resource, STACK_TYPE, type Stack, type StackEvent } from "./stack.ts";
import type { World } from "./world.ts";

export const USER_INITIATED = "User Initiated";

export function setStackStatus(world: World, stack: Stack, status: string, reason?: string): StackEvent {
  const event = {
    id: world.random.uuid(),
    time: world.scheduler.stamp(),
    operation: stack.operation,
    logicalId: stack.name,
    physicalId: stack.id,
    type: STACK_TYPE,
    status,
    reason,
  };
  stack.status = status;
  stack.reason = reason;
  stack.events.push(event);
  return event;
}

export function setResourceStatus(world: World, resource: Resource, status: string, reason?: string): void {
  const { stack, logicalId, physicalId, spec } = resource;
  const time = world.scheduler.stamp();
  resource.status = status;
  resource.latest = {
    id: `${logicalId}-${status}-${new Date(time).toISOString()}`,
    time,
    operation: stack.operation,
    logicalId,
    physicalId,
    type: spec.type,
    status,
    reason,
    properties: spec.properties && resolve(stack, spec.properties),
  };
  stack.events.push(resource.latest);
}

/** The stack's own account of a failure. Like AWS's, it counts cancelled resources as failed. */
export function failureSummary(failed: Resource[]): string {
  const sentence = (action: Action): string => {
    const ids = failed
      .filter(({ status }) => status === `${action.toUpperCase()}_FAILED`)
      .map(({ logicalId }) => logicalId);
    return ids.length > 0 ? `The following resource(s) failed to ${action}: [${ids.join(", ")}]. ` : "";
  };
  return sentence("create") + sentence("update") + sentence("delete");
}
