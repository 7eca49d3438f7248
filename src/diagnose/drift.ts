import { isCustomResource, resourceKey, sameResource } from "../evidence/ids.ts";
import { answersOf, type Drift, type DriftQuery } from "../evidence/queries.ts";
import { known } from "../evidence/seen.ts";
import { listOf } from "../evidence/text.ts";
import { isNestedStack, resourceIn, rootOf, stackOf, statusOf } from "../evidence/tree.ts";
import type { Evidence } from "../evidence/types.ts";
import { amended } from "./amend.ts";
import { wasSkippedInRollback } from "./causality.ts";
import type { Finding } from "./types.ts";

const CHECKABLE = ["UPDATE_ROLLBACK_FAILED", "UPDATE_ROLLBACK_COMPLETE"];

/** The failed and skipped resources that AWS can compare with the template, once each. */
export function driftCandidates(evidence: Evidence, findings: Finding[]): Finding[] {
  if (!CHECKABLE.includes(statusOf(rootOf(evidence)) ?? "")) return [];
  const candidates = findings.filter((finding) => {
    const { own, role, status, type, resource } = finding;
    const failed = role !== "cascade" && (status === "UPDATE_FAILED" || wasSkippedInRollback(finding));
    const listed = resourceIn(stackOf(evidence, resource.stack), resource.logicalId);
    return failed && !own && listed !== null && !isCustomResource(type) && !isNestedStack(finding);
  });
  return [...new Map(candidates.map((finding) => [resourceKey(finding.resource), finding])).values()];
}

export const driftQueries = (evidence: Evidence, findings: Finding[]): DriftQuery[] =>
  driftCandidates(evidence, findings).map(({ resource }) => ({
    kind: "drift",
    key: `drift:${resourceKey(resource)}`,
    resource,
  }));

export function driftFound(evidence: Evidence, { resource }: Finding): Drift | null {
  const answer = answersOf(evidence.answers, "drift").findLast(({ query }) =>
    sameResource(query.resource, resource),
  );
  return answer ? known(answer.result) : null;
}

function verdictOn({ status, differences }: Drift): string {
  if (status === "DELETED") return "the template expects it, and it does not exist";
  if (status === "IN_SYNC") return "the properties that the template sets match";
  if (status === "MODIFIED")
    return `it differs from the template in ${listOf(differences.map(({ path }) => path)) || "some property"}`;
  return `AWS could not compare it (${status})`;
}

/** Shows expected beside actual. */
export function withDrift(finding: Finding, evidence: Evidence): Finding {
  const drift = finding.role === "cascade" ? null : driftFound(evidence, finding);
  if (!drift) return finding;
  const lines = drift.differences.map(
    ({ path, expected, actual }) => `Drift in ${path}: expected ${expected}, actual ${actual}`,
  );
  const citations = [`Drift status ${drift.status}`, ...lines].map((text) => ({
    source: "probe" as const,
    text,
  }));
  return {
    ...amended(finding, `Drift check: ${verdictOn(drift)}.`, ...citations),
    cause: drift.status === "DELETED" && finding.cause === "unknown" ? "resource-missing" : finding.cause,
  };
}
