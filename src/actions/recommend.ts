import { wasSkippedInRollback } from "../diagnose/causality.ts";
import type { Finding } from "../diagnose/types.ts";
import { brokenTies } from "./dependencies.ts";
import { mayGo } from "./effect.ts";
import { exposedBy } from "./guards.ts";
import { keptEarlier } from "./keep-list.ts";
import { inRole } from "./manual-options.ts";
import type { Option, Situation } from "./types.ts";

function isSafe(situation: Situation, { next }: Option): boolean {
  if (next === null) return false;
  if (next.kind === "wait") return true;
  if (next.kind === "manual") return !next.checklist.some(({ destructive }) => destructive);
  if (next.kind === "cleanup")
    return !next.cleanup.destroysData && !next.effects.some((effect) => mayGo(effect) && effect.holdsData);
  const breaksTies = brokenTies(situation.evidence, next.effects, keptEarlier(situation)).length > 0;
  return !next.incomplete && !breaksTies && exposedBy(situation, next.effects).length === 0;
}

const all = (findings: Finding[], ...outlooks: string[]): boolean =>
  findings.every(({ remedy }) => outlooks.includes(remedy.outlook));

/** Option ids from the least destructive that should end the incident: wait or retry, keep, repair, destroy. */
function preference(situation: Situation): string[] {
  const { status, attempts } = situation.diagnosis;
  const blockers = inRole(situation, "blocker");
  const awaited = inRole(situation, "waiting");
  const passes = all(blockers, "passes");
  const roleGone =
    !situation.wishes.roleArn &&
    blockers.some(({ own, cause }) => own && cause === "role-unavailable") &&
    !passes;
  if (roleGone) return ["manual", "role"];
  const newRole =
    situation.wishes.roleArn !== null &&
    blockers.every(({ cause }) => cause === "access-denied" || cause === "role-unavailable");
  const worthRetrying = passes || (newRole && !blockers.some(({ remedy }) => remedy.outlook === "safeguard"));
  const edited = situation.wishes.keep.length > 0 || situation.wishes.skip !== null;

  switch (status) {
    case "DELETE_FAILED":
    case "ROLLBACK_FAILED":
      if (awaited.length > 0) return ["wait"];
      return worthRetrying && !edited
        ? ["wait", "retry", "retain", "shield", "delete"]
        : ["retain", "shield", "delete"];
    case "UPDATE_ROLLBACK_FAILED":
      if (edited) return ["skip"];
      if (worthRetrying) return ["continue", "shield"];
      if (all(blockers, "passes", "permanent")) return ["skip", "shield", "manual"];
      // AWS's own first advice for a failure that nobody understands is one plain retry.
      if (all(blockers, "passes", "unknown")) return attempts.length < 2 ? ["continue"] : [];
      return ["manual", "skip"];
    case "ROLLBACK_COMPLETE":
      return ["delete"];
    case "CREATE_FAILED":
    case "UPDATE_FAILED":
      return ["redeploy"];
    case "IMPORT_ROLLBACK_FAILED":
      return [];
    default:
      if (awaited.some(({ wait }) => wait?.advice === "cancel")) return ["cancel", "wait"];
      if (awaited.some(({ wait }) => wait?.advice === "step-in")) return ["answer-custom-resource", "wait"];
      // Deploying over a skipped resource fails as before, and its rollback with it.
      if (inRole(situation, "leftover").some(wasSkippedInRollback)) return ["wait", "leftovers"];
      return ["wait", "manual", "redeploy"];
  }
}

/** Marks at most one option, and none when none is safe. */
export function withRecommendation(situation: Situation, options: Option[]): Option[] {
  const best = preference(situation)
    .flatMap((id) => options.filter((option) => option.id === id))
    .find((option) => isSafe(situation, option));
  return options.map((option) => (option === best ? { ...option, recommended: true } : option));
}
