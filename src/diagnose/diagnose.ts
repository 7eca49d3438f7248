import { resourceKey } from "../evidence/ids.ts";
import { isFailed, isInProgress, isRolledBack, STACK_STATUSES } from "../evidence/status.ts";
import { newestOwnEvent, rootOf, statusOf } from "../evidence/tree.ts";
import type { Evidence } from "../evidence/types.ts";
import { withOwnership } from "./adoption.ts";
import { blockers, isBounce, leftovers, triggers, waiting } from "./causality.ts";
import { cautionsFor } from "./cautions.ts";
import { findingOf } from "./findings.ts";
import { gapsIn } from "./gaps.ts";
import { type HouseRules, NO_HOUSE_RULES } from "./house-rules.ts";
import { withLeftoverAdvice } from "./leftovers.ts";
import { incidentOf, outcomeOf } from "./timeline.ts";
import type { Attempt, Diagnosis, Finding, Role, Verdict } from "./types.ts";

type Pass = (finding: Finding, evidence: Evidence) => Finding;

/** Each pass adds what one kind of evidence says. Ownership comes last, so that nothing undoes its caution. */
const PASSES: readonly Pass[] = [withLeftoverAdvice, withOwnership];

const ROLE_ORDER: readonly Role[] = ["trigger", "blocker", "waiting", "leftover", "cascade"];

function verdictOf(status: string | null, bounced: boolean): Verdict {
  if (isFailed(status)) return "stuck";
  if (isInProgress(status)) return "in-progress";
  if (status === null || !STACK_STATUSES.includes(status)) return "unknown";
  if (status === "DELETE_COMPLETE") return "deleted";
  return bounced || isRolledBack(status) ? "failed" : "healthy";
}

function attemptsIn(evidence: Evidence): Attempt[] {
  return incidentOf(evidence, rootOf(evidence)).map((operation) => ({
    opening: operation.opening?.status ?? null,
    outcome: outcomeOf(operation)?.status ?? null,
    at: operation.entries[0]?.event.at ?? null,
    token: operation.opening?.token ?? null,
    actor: null,
  }));
}

/** What started the incident and what holds the stack now. Pure: "now" is `evidence.collectedAt`. */
export function diagnose(evidence: Evidence, house: HouseRules = NO_HOUSE_RULES): Diagnosis {
  const root = rootOf(evidence);
  const status = statusOf(root);
  const bounced = isBounce(incidentOf(evidence, root).at(-1));
  const verdict = verdictOf(status, bounced);
  // Old failures do not make a healthy stack broken.
  const failures =
    verdict === "healthy" ? [] : [...triggers(evidence), ...blockers(evidence), ...waiting(evidence)];
  const made = [...failures, ...leftovers(evidence)].map((item) => findingOf(evidence, item));
  const distinct = new Map(
    made.map(({ finding }) => [
      `${finding.role} ${resourceKey(finding.resource)} ${finding.physicalId}`,
      finding,
    ]),
  );
  const findings = [...distinct.values()]
    .map((finding) =>
      house.annotate(
        PASSES.reduce((enriched, pass) => pass(enriched, evidence), finding),
        evidence,
      ),
    )
    .sort(
      (a, b) =>
        ROLE_ORDER.indexOf(a.role) - ROLE_ORDER.indexOf(b.role) || (a.at ?? "").localeCompare(b.at ?? ""),
    );
  return {
    verdict,
    status,
    since: newestOwnEvent(root)?.at ?? null,
    bounced,
    attempts: attemptsIn(evidence),
    findings,
    cautions: cautionsFor(evidence),
    gaps: gapsIn(
      evidence,
      made.flatMap(({ gaps }) => gaps),
    ),
  };
}
