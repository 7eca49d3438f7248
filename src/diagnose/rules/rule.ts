import type { Phase } from "../../evidence/status.ts";
import type { Refs } from "../../evidence/types.ts";
import type { Cause } from "../causes.ts";
import type { ParsedReason } from "../reason.ts";
import type { Remedy } from "../types.ts";

/** One failure, as far as it is known. For a pasted message that is the reason and perhaps the type. */
export interface Subject {
  reason: ParsedReason;
  type: string | null;
  /** The stack's ARN, or its name. */
  stack: string | null;
  logicalId: string | null;
  physicalId: string | null;
  status: string | null;
  phase: Phase;
  refs: Refs;
  changed: string[];
}

export type Example = Partial<Omit<Subject, "reason">> & { reason: string };

export interface Explanation extends Remedy {
  /** What it means, in one or two plain sentences. */
  summary: string;
}

export interface Rule {
  id: string;
  cause: Cause;
  layer: "specific" | "general";
  /** Of the rules that match, the highest wins. */
  specificity: number;
  matches(subject: Subject): boolean;
  explain(subject: Subject): Explanation;
  examples: Example[];
  nearMisses: Example[];
}
