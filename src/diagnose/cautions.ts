import { known } from "../evidence/seen.ts";
import { nameOf, rootOf } from "../evidence/tree.ts";
import type { Evidence } from "../evidence/types.ts";

const STACK_SET_INSTANCE = /^StackSet-(.+)-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** Warns when something else manages the stack: direct calls work, but leave that owner's records stale. */
export function cautionsFor(evidence: Evidence): string[] {
  const root = rootOf(evidence);
  const stackSet = STACK_SET_INSTANCE.exec(nameOf(root))?.[1];
  const product = known(root.summary)?.tags["aws:servicecatalog:provisionedProductArn"];
  const cautions: string[] = [];
  if (stackSet) {
    cautions.push(
      `The StackSet ${stackSet} owns this stack, and a direct change leaves its records stale. Remove the instance from the set with --retain-stacks first.`,
    );
  }
  if (product || /^SC-\d{12}-pp-/.test(nameOf(root))) {
    cautions.push(
      `Service Catalog owns this stack${product ? ` (${product})` : ""}, and a direct change leaves its records stale. Prefer to update or terminate the provisioned product.`,
    );
  }
  return cautions;
}
