import { memoised } from "../evidence/memo.ts";
import { isFailed, isInProgress, isStable, type Phase, phaseOfStatus } from "../evidence/status.ts";
import { between, HOUR } from "../evidence/time.ts";
import { historyOf, rootOf } from "../evidence/tree.ts";
import type { Evidence, StackEvent, StackRecord } from "../evidence/types.ts";

export interface PhasedEvent {
  event: StackEvent;
  phase: Phase;
  /** The event that opened the phase is at hand, so the phase is read and not inferred. */
  certain: boolean;
}

/** One call on a stack, with the rollback and clean-up that it set off. */
export interface Operation {
  /** Null where the history is cut short or filtered. */
  opening: StackEvent | null;
  /** The stack's status before it, where known. */
  from: string | null;
  entries: PhasedEvent[];
}

// Longer than any single wait that CloudFormation allows.
const SEPARATE_OPERATIONS = 13 * HOUR;

const isCutStatus = (status: string): boolean => status.endsWith("…");

/** For events whose opening is not in the history: what the next stack status says they were part of. */
function inferPhase(
  event: StackEvent,
  before: StackEvent | null,
  after: StackEvent | null,
  isLast: boolean,
): Phase {
  const { status } = event;
  const closing = after?.status ?? "";
  if (/^(CREATE|IMPORT)_(?!ROLLBACK)/.test(status)) return "forward";
  if (status.startsWith("DELETE_")) {
    if (/^(ROLLBACK_|DELETE_|UPDATE_(ROLLBACK_)?COMPLETE$)/.test(closing)) return phaseOfStatus(closing);
    return "unknown";
  }
  if (closing !== "UPDATE_ROLLBACK_FAILED")
    return after || !isFailed(before?.status ?? null) ? "forward" : "unknown";
  if (before?.status === "UPDATE_ROLLBACK_FAILED") return "rollback";
  if (event.operationId && after?.operationId)
    return event.operationId === after.operationId ? "rollback" : "forward";
  const named = after?.reason?.split(/\W+/).includes(event.logicalId) ?? true;
  return isLast && named ? "rollback" : "forward";
}

function phased(events: readonly StackEvent[]): PhasedEvent[] {
  const entries: PhasedEvent[] = [];
  let before: StackEvent | null = null;
  let stretch: StackEvent[] = [];
  const close = (after: StackEvent | null): void => {
    const opened = before && isInProgress(before.status) ? phaseOfStatus(before.status) : null;
    const lastOf = new Map(stretch.map((event) => [event.logicalId, event]));
    for (const event of stretch) {
      // A create that was still running reports its failure after the rollback has begun.
      const late = event.status === "CREATE_FAILED" && before?.status !== "UPDATE_ROLLBACK_IN_PROGRESS";
      const inferred = (): Phase => inferPhase(event, before, after, lastOf.get(event.logicalId) === event);
      entries.push({ event, phase: late ? "forward" : (opened ?? inferred()), certain: opened !== null });
    }
    stretch = [];
  };
  for (const event of events) {
    if (!event.own) stretch.push(event);
    else if (event.status) {
      close(event);
      entries.push({ event, phase: phaseOfStatus(event.status), certain: true });
      before = event;
    }
  }
  close(null);
  return entries;
}

function opensOperation(event: StackEvent, status: string | null): boolean {
  if (!isInProgress(event.status) || event.status === status) return false;
  if (event.status === "CREATE_IN_PROGRESS" && status === "REVIEW_IN_PROGRESS") return false;
  if (/^(CREATE|UPDATE|IMPORT|DELETE)_IN_PROGRESS$/.test(event.status)) return true;
  return status !== null && !isInProgress(status) && !isCutStatus(status);
}

/** In a filtered history nothing marks a start, but a new id or a long silence does. */
function leavesOperation(entry: PhasedEvent, previous: PhasedEvent): boolean {
  if (entry.certain) return false;
  const [now, then] = [entry.event, previous.event];
  if (then.own) return !isCutStatus(then.status);
  if (entry.phase !== "forward") return false;
  if (now.operationId && then.operationId) return now.operationId !== then.operationId;
  if (now.token && then.token) return now.token !== then.token;
  return now.at !== null && then.at !== null && between(then.at, now.at) > SEPARATE_OPERATIONS;
}

/** Splits one stack's events, oldest first, into operations. */
export function operationsIn(events: readonly StackEvent[]): Operation[] {
  const operations: Operation[] = [];
  let status: string | null = null;
  for (const entry of phased(events)) {
    const current = operations.at(-1);
    const previous = current?.entries.at(-1);
    const opens = entry.event.own && opensOperation(entry.event, status);
    if (current && previous && !opens && !leavesOperation(entry, previous)) current.entries.push(entry);
    else operations.push({ opening: opens ? entry.event : null, from: status, entries: [entry] });
    if (entry.event.own) status = entry.event.status;
  }
  return operations;
}

export const outcomeOf = (operation: Operation): StackEvent | null =>
  operation.entries.findLast(({ event }) => event.own && event !== operation.opening)?.event ?? null;

function beginsIncident({ opening, from, entries }: Operation): boolean {
  if (isStable(from) || /^(CREATE|REVIEW)_/.test(opening?.status ?? "")) return true;
  // An update can only follow a stable status or a failure that was left in place.
  const isUpdate = entries[0]?.phase === "forward";
  return isUpdate && from !== null && from !== "CREATE_FAILED" && from !== "UPDATE_FAILED";
}

/** The operations of the current incident, and whether its beginning is among the events. */
export function incidentIn(operations: Operation[]): { operations: Operation[]; whole: boolean } {
  const start = operations.findLastIndex(
    (operation, index) =>
      beginsIncident(operation) ||
      (index > 0 && operation.from === null && operation.entries[0]?.phase === "forward"),
  );
  const incident = operations.slice(Math.max(start, 0));
  const opening = incident[0]?.opening;
  return { operations: incident, whole: start >= 0 && Boolean(opening) };
}

export const operationsOf = memoised((stack: StackRecord) => operationsIn(historyOf(stack)));

const ownIncident = memoised((stack: StackRecord) => incidentIn(operationsOf(stack)).operations);

export const incidentStart = (evidence: Evidence): string | null =>
  ownIncident(rootOf(evidence))[0]?.entries[0]?.event.at ?? null;

/** A stack's part in the root's incident. A child may have begun several operations in it, or none. */
export function incidentOf(evidence: Evidence, stack: StackRecord): Operation[] {
  const start = stack.parent ? incidentStart(evidence) : null;
  if (start === null) return ownIncident(stack);
  return operationsOf(stack).filter(({ entries }) => (entries.at(-1)?.event.at ?? start) >= start);
}

export const incidentEntries = (evidence: Evidence, stack: StackRecord): PhasedEvent[] =>
  incidentOf(evidence, stack).flatMap((operation) => operation.entries);
