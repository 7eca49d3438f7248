import { ownershipOf } from "../diagnose/ownership.ts";
import { resourceKey } from "../evidence/ids.ts";
import { lineageOf, nameOf, resourcesOf, stackOf, treeOf } from "../evidence/tree.ts";
import type { Evidence, ResourceRef, StackRecord } from "../evidence/types.ts";
import { keptByEarlierCall, remainingIn } from "./delete-effects.ts";
import { brokenTies } from "./dependencies.ts";
import { mayGo } from "./effect.ts";
import { effectsOf } from "./effects.ts";
import type { Choice, Situation } from "./types.ts";

/** The resource of `top` that is, or holds, the given one. RetainResources reaches no deeper. */
export function holderIn(evidence: Evidence, top: StackRecord, resource: ResourceRef): string | null {
  if (resource.stack === top.key) return resource.logicalId;
  const lineage = lineageOf(evidence, stackOf(evidence, resource.stack));
  return lineage.find(({ parent }) => parent?.stack === top.key)?.parent?.logicalId ?? null;
}

/** The resources that `LogicalId` or `StackName.LogicalId` names, anywhere in the tree. */
export function resourcesNamed(evidence: Evidence, id: string): ResourceRef[] {
  return treeOf(evidence).flatMap((stack) =>
    resourcesOf(stack)
      .filter(({ logicalId }) => id === logicalId || id === `${nameOf(stack)}.${logicalId}`)
      .map(({ logicalId }) => ({ stack: stack.key, logicalId })),
  );
}

/** What `--keep ID` means for a call on `stack`: its own resource of that name, else any in the tree. */
export function askedToKeep({ evidence, wishes }: Situation, stack: StackRecord): ResourceRef[] {
  return wishes.keep.flatMap((id) => {
    const named = resourcesNamed(evidence, id);
    const own = named.filter((resource) => resource.stack === stack.key);
    return own.length > 0 ? own : named;
  });
}

export const keptEarlier = ({ diagnosis }: Situation): ResourceRef[] =>
  diagnosis.findings.filter(({ status }) => status === "DELETE_SKIPPED").map(({ resource }) => resource);

export function isAtRisk({ evidence, wishes }: Situation, resource: ResourceRef): boolean {
  const { atRisk, ownership } = ownershipOf(evidence, resource);
  return atRisk && (ownership === "adopted" || !wishes.vouched.includes(resourceKey(resource)));
}

function reasonsToKeep(situation: Situation, stack: StackRecord): [ResourceRef, string][] {
  const { evidence, diagnosis } = situation;
  const own = (logicalId: string): ResourceRef => ({ stack: stack.key, logicalId });
  const exposed = effectsOf(evidence, { op: "delete", stack: stack.key, retain: [] }).filter(mayGo);
  const because =
    (why: string) =>
    (resource: ResourceRef): [ResourceRef, string] => [resource, why];
  const blockers = diagnosis.findings.filter(({ role, own: isStack }) => role === "blocker" && !isStack);
  const blind = exposed.filter(
    ({ resource }) => resource.stack === stack.key && stack.template.state === "missing",
  );
  return [
    ...exposed
      .map(({ resource }) => resource)
      .filter((resource) => isAtRisk(situation, resource))
      .map(because("the stack may not own it")),
    ...blockers.map(({ resource }) => resource).map(because("it will not delete")),
    ...remainingIn(stack)
      .filter((resource) => keptByEarlierCall(stack, resource))
      .map(({ logicalId }) => own(logicalId))
      .map(because("it was kept before")),
    ...askedToKeep(situation, stack).map(because("you chose it")),
    ...blind.map(({ resource }) => resource).map(because("without the template, anything may be needed")),
  ];
}

/** The keep list for deleting `stack`: what must stay, and whatever that needs, less what the operator released. */
export function keepChoices(situation: Situation, stack: StackRecord): Choice[] {
  const { evidence, wishes } = situation;
  const plain = effectsOf(evidence, { op: "delete", stack: stack.key, retain: [] });
  const candidates = plain.filter((effect) => effect.resource.stack === stack.key && mayGo(effect));
  const reasons = new Map<string, string>();
  const isChosen = (id: string): boolean =>
    reasons.has(id) && !wishes.release.includes(id) && !wishes.release.includes(`${nameOf(stack)}.${id}`);
  const add = (resource: ResourceRef, why: string): boolean => {
    const id = holderIn(evidence, stack, resource);
    if (id === null || reasons.has(id)) return false;
    reasons.set(id, resource.stack === stack.key ? why : `holds ${resource.logicalId}: ${why}`);
    return true;
  };

  for (const [resource, why] of reasonsToKeep(situation, stack)) add(resource, why);
  for (let grew = true; grew; ) {
    const effects = effectsOf(evidence, {
      op: "delete",
      stack: stack.key,
      retain: [...reasons.keys()].filter(isChosen),
    });
    const ties = brokenTies(evidence, effects, keptEarlier(situation));
    const added = ties.filter(({ kept, lost, how }) =>
      add(
        lost.resource,
        how === "needs" ? `${kept.logicalId} refers to it` : `its delete code could wipe ${kept.logicalId}`,
      ),
    );
    grew = added.length > 0;
  }
  return candidates.map(({ resource: { logicalId: id }, type }) => ({
    id,
    type,
    chosen: isChosen(id),
    why: reasons.get(id) ?? null,
  }));
}
