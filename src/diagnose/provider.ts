import { refsIn } from "../evidence/tree.ts";
import type { StackRecord } from "../evidence/types.ts";

/** A custom resource's function or topic: an ARN, or the name of a function in the same stack. */
export const providerOf = (stack: StackRecord, logicalId: string): string | null =>
  refsIn(stack, logicalId).ServiceToken?.[0] ?? null;

/** The name of its function; null where the provider is a topic or not known. */
export const functionOf = (stack: StackRecord, logicalId: string): string | null =>
  /(?:^(?!arn:)|:function:)([\w-]+)/.exec(providerOf(stack, logicalId) ?? "")?.[1] ?? null;
