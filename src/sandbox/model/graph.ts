import { dependenciesOf } from "./references.ts";
import { Signal, type Task } from "./scheduler.ts";
import type { Resource } from "./stack.ts";
import type { World } from "./world.ts";

interface Node {
  resource: Resource;
  waitsFor: Node[];
  done: Signal;
  state: "unreached" | "succeeded" | "failed";
}

interface Walk {
  order: "dependencies-first" | "dependants-first";
  /** Once it has fired, nothing more is started. The first failure fires it. */
  halt?: Signal;
}

/**
 * Works on resources side by side, each as soon as those before it have succeeded. What stands behind a
 * failure is never attempted. Returns the resources that failed.
 */
export function* walk(
  world: World,
  resources: Resource[],
  { order, halt }: Walk,
  work: (resource: Resource) => Task<boolean>,
): Task<Resource[]> {
  const nodes = new Map<string, Node>(
    resources.map((resource) => [
      resource.logicalId,
      { resource, waitsFor: [], done: new Signal(), state: "unreached" },
    ]),
  );
  for (const node of nodes.values()) {
    for (const dependency of dependenciesOf(node.resource.spec).flatMap((id) => nodes.get(id) ?? [])) {
      if (order === "dependencies-first") node.waitsFor.push(dependency);
      else dependency.waitsFor.push(node);
    }
  }

  function* visit(node: Node): Task {
    for (const { done } of node.waitsFor) yield { signals: [done] };
    if (!halt?.fired && node.waitsFor.every(({ state }) => state === "succeeded")) {
      node.state = (yield* work(node.resource)) ? "succeeded" : "failed";
      if (node.state === "failed") halt?.fire();
    }
    node.done.fire();
  }

  for (const node of nodes.values()) world.scheduler.spawn(visit(node));
  for (const { done } of nodes.values()) yield { signals: [done] };
  return [...nodes.values()].filter(({ state }) => state === "failed").map(({ resource }) => resource);
}
