export type Phase = "forward" | "rollback" | "cleanup" | "delete" | "unknown";

/** Each stack status, with the phase that it opens or ends. */
const PHASE_OF_STATUS: ReadonlyMap<string, Phase> = new Map([
  ["REVIEW_IN_PROGRESS", "forward"],
  ["CREATE_IN_PROGRESS", "forward"],
  ["CREATE_COMPLETE", "forward"],
  ["CREATE_FAILED", "forward"],
  ["ROLLBACK_IN_PROGRESS", "rollback"],
  ["ROLLBACK_FAILED", "rollback"],
  ["ROLLBACK_COMPLETE", "rollback"],
  ["DELETE_IN_PROGRESS", "delete"],
  ["DELETE_FAILED", "delete"],
  ["DELETE_COMPLETE", "delete"],
  ["UPDATE_IN_PROGRESS", "forward"],
  ["UPDATE_COMPLETE_CLEANUP_IN_PROGRESS", "cleanup"],
  ["UPDATE_COMPLETE", "cleanup"],
  ["UPDATE_FAILED", "forward"],
  ["UPDATE_ROLLBACK_IN_PROGRESS", "rollback"],
  ["UPDATE_ROLLBACK_FAILED", "rollback"],
  ["UPDATE_ROLLBACK_COMPLETE_CLEANUP_IN_PROGRESS", "cleanup"],
  ["UPDATE_ROLLBACK_COMPLETE", "cleanup"],
  ["IMPORT_IN_PROGRESS", "forward"],
  ["IMPORT_COMPLETE", "forward"],
  ["IMPORT_ROLLBACK_IN_PROGRESS", "rollback"],
  ["IMPORT_ROLLBACK_FAILED", "rollback"],
  ["IMPORT_ROLLBACK_COMPLETE", "rollback"],
]);

export const STACK_STATUSES: readonly string[] = [...PHASE_OF_STATUS.keys()];

export const phaseOfStatus = (status: string): Phase => PHASE_OF_STATUS.get(status) ?? "unknown";
export const isFailed = (status: string | null): boolean => status?.endsWith("_FAILED") ?? false;
export const isInProgress = (status: string | null): boolean => status?.endsWith("_IN_PROGRESS") ?? false;
export const isRolledBack = (status: string | null): boolean =>
  status?.endsWith("ROLLBACK_COMPLETE") ?? false;

/** At rest and able to take an update. `ROLLBACK_COMPLETE` is a dead stack, so it is not. */
export function isStable(status: string | null): boolean {
  return (
    (status?.endsWith("_COMPLETE") ?? false) && status !== "ROLLBACK_COMPLETE" && status !== "DELETE_COMPLETE"
  );
}

/** In review, nothing runs: the stack only waits for its change set to be executed. */
export const isRunning = (status: string | null): boolean =>
  isInProgress(status) && status !== "REVIEW_IN_PROGRESS";

export const needsAttention = (status: string): boolean =>
  isFailed(status) || isRunning(status) || status === "ROLLBACK_COMPLETE";
