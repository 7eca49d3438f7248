import type { Query } from "../evidence/queries.ts";
import type { Evidence } from "../evidence/types.ts";
import { ownershipQueries } from "./ownership.ts";

export interface Appetite {
  /** `guards`: only what a step's preview and guards depend on. `all`: whatever explains the incident too. */
  scope: "guards" | "all";
  /** A drift check is slow and needs wide read access, so it is made only on request. */
  drift: boolean;
}

/** What is still worth fetching, most important first. Answers can raise new questions, so ask again after each round. */
export function wanted(evidence: Evidence, _appetite: Appetite): Query[] {
  const answered = new Set(evidence.answers.map(({ query }) => query?.key));
  const queries: Query[] = [...ownershipQueries(evidence)];
  return [...new Map(queries.map((query) => [query.key, query])).values()].filter(
    ({ key }) => !answered.has(key),
  );
}
