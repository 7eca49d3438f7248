import { isCustomResource, resourceKey } from "../evidence/ids.ts";
import { factsIn, resourceIn, stackOf } from "../evidence/tree.ts";
import type { Evidence, ResourceRef, StackRecord, Uses } from "../evidence/types.ts";
import { mayGo } from "./effect.ts";
import type { Effect } from "./types.ts";

/** Resolves uses to resources, following parameters up into the stacks that pass them. */
function resolve(evidence: Evidence, stack: StackRecord, uses: Uses): ResourceRef[] {
  const here = uses.resources.map((logicalId) => ({ stack: stack.key, logicalId }));
  if (!stack.parent || uses.parameters.length === 0) return here;
  const parent = stackOf(evidence, stack.parent.stack);
  const passes = factsIn(parent, stack.parent.logicalId)?.passes ?? {};
  const passed = Object.entries(passes).filter(([name]) => uses.parameters.includes(name));
  return [...here, ...passed.flatMap(([, source]) => resolve(evidence, parent, source))];
}

/** What a resource refers to, anywhere in the tree. Without its template: all that its stack was given. */
export function referredToBy(evidence: Evidence, { stack: key, logicalId }: ResourceRef): ResourceRef[] {
  const stack = stackOf(evidence, key);
  const uses = factsIn(stack, logicalId)?.uses;
  if (uses) return resolve(evidence, stack, uses);
  return stack.parent ? referredToBy(evidence, stack.parent) : [];
}

export interface Dependency {
  kept: ResourceRef;
  lost: Effect;
  /** `needs`: the kept one refers to it. `wipes`: it is a custom resource whose delete code may act on the kept one. */
  how: "needs" | "wipes";
}

/** Where something that stays is tied to something that goes. `earlier` are those kept by earlier steps. */
export function brokenTies(
  evidence: Evidence,
  effects: readonly Effect[],
  earlier: readonly ResourceRef[],
): Dependency[] {
  const going = new Map(effects.filter(mayGo).map((effect) => [resourceKey(effect.resource), effect]));
  const staying = [
    ...effects.filter(({ fate }) => fate === "kept").map(({ resource }) => resource),
    ...earlier,
  ].filter((resource) => !going.has(resourceKey(resource)));
  const needs = staying.flatMap((kept) =>
    referredToBy(evidence, kept).flatMap((target): Dependency[] => {
      const lost = going.get(resourceKey(target));
      return lost ? [{ kept, lost, how: "needs" }] : [];
    }),
  );
  const isPassive = (resource: ResourceRef): boolean =>
    /^AWS::(Lambda|IAM|SNS|Logs)::/.test(
      resourceIn(stackOf(evidence, resource.stack), resource.logicalId)?.type ?? "",
    );
  // A provider's own function and role are not what its delete code acts on.
  const exposed = new Set(staying.filter((resource) => !isPassive(resource)).map(resourceKey));
  const wipes = [...going.values()]
    .filter(({ type }) => isCustomResource(type))
    .flatMap((lost) =>
      referredToBy(evidence, lost.resource)
        .filter((target) => exposed.has(resourceKey(target)))
        .map((kept): Dependency => ({ kept, lost, how: "wipes" })),
    );
  return [...wipes, ...needs];
}
