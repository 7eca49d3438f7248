import { bucketNotEmpty } from "./bucket-not-empty.ts";
import type { Rule } from "./rule.ts";

export const RULES: readonly Rule[] = [bucketNotEmpty];
