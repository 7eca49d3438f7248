import { isOwnEvent, type Stack, type StackEvent } from "./stack.ts";
import type { World } from "./world.ts";

/** A stack as a read sees it. */
export interface View {
  stack: Stack;
  status: string;
  reason?: string;
  events: StackEvent[];
  /** The newest event of each listed resource. */
  resources: () => StackEvent[];
}

function byLogicalId(events: StackEvent[]): StackEvent[] {
  return events.sort((a, b) => (a.logicalId < b.logicalId ? -1 : 1));
}

export function currentView(stack: Stack): View {
  const { status, reason, events } = stack;
  const resources = (): StackEvent[] =>
    byLogicalId([...stack.resources.values()].flatMap(({ latest }) => latest ?? []));
  return { stack, status, reason, events, resources };
}

/** The stack as it was before the account's newest operation began, as a lagging replica would show it. */
export function staleView(world: World, stack: Stack): View {
  const newest = world.operations.at(-1);
  const began = newest && world.stack(newest.stackId).events.find(({ operation }) => operation === newest);
  const events = began ? stack.events.filter(({ time }) => time < began.time) : [];
  const own = events.findLast((event) => isOwnEvent(stack, event));
  if (!own) return currentView(stack);
  const resources = (): StackEvent[] => {
    const latest = new Map(events.map((event) => [event.logicalId, event]));
    return byLogicalId([...stack.resources.keys()].flatMap((logicalId) => latest.get(logicalId) ?? []));
  };
  return { stack, status: own.status, reason: own.reason, events, resources };
}
