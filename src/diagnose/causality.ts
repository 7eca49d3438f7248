// Gives each failure its role. What a failure means is the catalogue's business, not this file's.
import { isFailed, isInProgress, isStable, type Phase } from "../evidence/status.ts";
import {
  childAt,
  childrenOf,
  eventsAbout,
  historyOf,
  isDeleted,
  isNestedStack,
  nameOf,
  newestOwnEvent,
  resourcesOf,
  rootOf,
  statusOf,
  treeOf,
} from "../evidence/tree.ts";
import type { Evidence, Resource, StackEvent, StackRecord } from "../evidence/types.ts";
import { incidentEntries, incidentOf, type Operation, outcomeOf, type PhasedEvent } from "./timeline.ts";
import type { Role } from "./types.ts";

export interface Placed extends PhasedEvent {
  role: Role;
  stack: StackRecord;
}

const CANCELLED = /^Resource (creation|update|import|deletion) cancell?ed/i;
const NAMES_ONLY =
  /^(The following resource\(s\) failed to \w+: \[[^\]]*\]?\.? *)+(Rollback requested by user\.)?$/;
const FROM_PARENT = /^(User Initiated|Initiated by parent stack)\.?$/;

export const isCancelled = (reason: string | null): boolean => CANCELLED.test(reason ?? "");
export const onlyNamesResources = (reason: string | null): boolean => NAMES_ONLY.test(reason ?? "");
export const saysNothingNew = (reason: string | null): boolean =>
  reason === null || onlyNamesResources(reason) || FROM_PARENT.test(reason);

const isFailure = ({ event }: PhasedEvent): boolean => !event.own && isFailed(event.status);
const placed = (role: Role, stack: StackRecord, entry: PhasedEvent): Placed => ({ ...entry, role, stack });

export function heldChild(evidence: Evidence, stack: StackRecord, event: StackEvent): StackRecord | null {
  if (event.own || (event.type !== null && !isNestedStack(event))) return null;
  return childAt(evidence, { stack: stack.key, logicalId: event.logicalId }, event.physicalId);
}

/** A delete that AWS cancelled: the stack went back to the status that it had. */
export function isBounce(operation: Operation | undefined): boolean {
  const outcome = operation ? outcomeOf(operation)?.status : undefined;
  return operation?.opening?.status === "DELETE_IN_PROGRESS" && !/^DELETE_/.test(outcome ?? "DELETE_");
}

/** Whether a delete came while the stack was still being built. A filtered history shows that only by what it cancelled. */
function cutsShort({ opening, from, entries }: Operation, before: PhasedEvent[]): boolean {
  if (opening?.status !== "DELETE_IN_PROGRESS") return false;
  if (from !== null) return isInProgress(from) && from !== "REVIEW_IN_PROGRESS";
  return [...before, ...entries].some(
    ({ event }) => event.status === "CREATE_FAILED" && isCancelled(event.reason),
  );
}

interface FirstFailure {
  failures: PhasedEvent[];
  /** The stack-level event at which things went wrong. */
  turn: PhasedEvent | null;
}

function failureIn(operation: Operation, next: Operation | undefined): FirstFailure {
  const failures = operation.entries.filter((entry) => isFailure(entry) && entry.phase !== "cleanup");
  const own = operation.entries.filter(({ event }) => event.own && event !== operation.opening);
  if (isBounce(operation)) return { failures, turn: own.at(-1) ?? null };
  if (cutsShort(operation, [])) return { failures, turn: operation.entries[0] ?? null };
  const turn = own.find(({ event }) => isFailed(event.status) || event.status.includes("ROLLBACK"));
  if (turn || !next || !cutsShort(next, operation.entries)) return { failures, turn: turn ?? null };
  const aborted = next.entries.filter((entry) => isFailure(entry) && entry.phase === "forward");
  return { failures: [...failures, ...aborted], turn: next.entries[0] ?? null };
}

function firstFailure(evidence: Evidence, stack: StackRecord): FirstFailure {
  const operations = incidentOf(evidence, stack);
  for (const [index, operation] of operations.entries()) {
    const found = failureIn(operation, operations[index + 1]);
    if (found.failures.length > 0 || found.turn) return found;
  }
  return { failures: [], turn: null };
}

/** Some tools print the first failure's reason only. Those that follow it are nearly always cancellations. */
const isUnexplained = ({ id, reason, status }: StackEvent): boolean =>
  id === null && reason === null && status !== "DELETE_FAILED";

function triggersIn(evidence: Evidence, stack: StackRecord, phases: Phase[], until: string | null): Placed[] {
  const first = firstFailure(evidence, stack);
  const { turn } = first;
  const inTime = ({ event }: PhasedEvent): boolean =>
    until === null || event.at === null || event.at <= until;
  const failures = first.failures.filter(
    (entry) =>
      phases.includes(entry.phase) && (inTime(entry) || (!stack.parent && isCancelled(entry.event.reason))),
  );
  // A child takes part in its parent's rollback with an ordinary update. Without times, only the parent can tell the two apart.
  const blamed = new Set(
    failures.filter(({ event }) => !isCancelled(event.reason)).map(({ event }) => event.logicalId),
  );
  const mayHaveBegunIt = (child: StackRecord): boolean =>
    blamed.size === 0 ||
    blamed.has(child.parent?.logicalId ?? "") ||
    (until !== null && historyOf(child).some(({ at }) => at));
  const below = new Map(
    childrenOf(evidence, stack)
      .filter(mayHaveBegunIt)
      .map((child) => [child, triggersIn(evidence, child, phases, until)]),
  );
  const found = [...below.values()].flat();

  const seen = new Set<string>();
  for (const failure of failures) {
    const { event } = failure;
    if (seen.has(event.logicalId)) continue;
    const child = heldChild(evidence, stack, event);
    const explainedBelow = child !== null && (below.get(child) ?? []).some(({ role }) => role === "trigger");
    const follows = seen.size > 0 && isUnexplained(event) && failures[0]?.event.reason !== null;
    seen.add(event.logicalId);
    found.push(
      placed(explainedBelow || follows || isCancelled(event.reason) ? "cascade" : "trigger", stack, failure),
    );
  }
  if (!turn || found.some(({ role }) => role === "trigger")) return found;

  // With no resource at fault, the cause can only be in the stack's own reason.
  const sawItBegin =
    isInProgress(turn.event.status) || first.failures.every(({ phase }) => phase !== "rollback");
  const speaks = stack.parent
    ? inTime(turn) && !saysNothingNew(turn.event.reason)
    : turn.event.reason !== null;
  const interrupts = !stack.parent && turn.event.status === "DELETE_IN_PROGRESS";
  return (speaks && sawItBegin) || interrupts ? [...found, placed("trigger", stack, turn)] : found;
}

export function triggers(evidence: Evidence): Placed[] {
  const root = rootOf(evidence);
  const { failures, turn } = firstFailure(evidence, root);
  const wasForward =
    failures.some(({ phase }) => phase === "forward") || turn?.event.status.includes("ROLLBACK");
  const phases: Phase[] = wasForward ? ["forward"] : ["forward", "delete", "unknown"];
  // What a delete cuts short reports its cancellation only after the delete has begun.
  const cutShort = (turn?.event.status === "DELETE_IN_PROGRESS" ? treeOf(evidence) : []).flatMap((stack) =>
    incidentEntries(evidence, stack)
      .filter((entry) => isFailure(entry) && entry.phase === "forward" && isCancelled(entry.event.reason))
      .map((entry) => placed("cascade", stack, entry)),
  );
  return [...triggersIn(evidence, root, phases, turn?.event.at ?? null), ...cutShort];
}

/** Each resource's newest event in the incident, or its listed status where no event says the same. */
function currentEntries(evidence: Evidence, stack: StackRecord): PhasedEvent[] {
  const entries = new Map(incidentEntries(evidence, stack).map((entry) => [entry.event, entry]));
  return resourcesOf(stack).flatMap((resource): PhasedEvent[] => {
    const events = eventsAbout(stack, resource.logicalId);
    const event = events.findLast(({ status }) => status === resource.status);
    if (!event) return [{ event: listedEvent(resource), phase: "unknown", certain: false }];
    return [entries.get(event) ?? []].flat();
  });
}

function listedEvent(resource: Resource): StackEvent {
  return { ...resource, id: null, own: false, token: null, operationId: null };
}

function holds(status: string, { event, phase }: PhasedEvent): boolean {
  if (!isFailed(event.status)) return false;
  if (status === "DELETE_FAILED" || status === "ROLLBACK_FAILED") return event.status === "DELETE_FAILED";
  if (status.endsWith("ROLLBACK_FAILED")) return phase === "rollback" || phase === "unknown";
  return phase !== "cleanup";
}

export function blockers(evidence: Evidence, stack: StackRecord = rootOf(evidence)): Placed[] {
  const status = statusOf(stack);
  if (status === null || !isFailed(status)) return [];
  const failures = currentEntries(evidence, stack).filter((entry) => holds(status, entry));
  const found = failures.flatMap((failure): Placed[] => {
    const child = heldChild(evidence, stack, failure.event);
    const below = child ? blockers(evidence, child) : [];
    const movedOn = child !== null && (isDeleted(child) || statusOf(child) === "DELETE_IN_PROGRESS");
    const cleared = movedOn && failure.event.status === "DELETE_FAILED";
    const echoes = cleared || below.length > 0 || isCancelled(failure.event.reason);
    return [...below, placed(echoes ? "cascade" : "blocker", stack, failure)];
  });

  const last = newestOwnEvent(stack);
  if (!last || last.status !== status) return found;
  const lastTry = incidentOf(evidence, stack).at(-1)?.entries ?? [];
  const unexplained = found.length === 0 && (!stack.parent || !saysNothingNew(last.reason));
  const failedByItself = !lastTry.some(isFailure) && !saysNothingNew(last.reason);
  const entry = lastTry.findLast(({ event }) => event === last);
  return entry && (unexplained || failedByItself) ? [...found, placed("blocker", stack, entry)] : found;
}

export function waiting(evidence: Evidence): Placed[] {
  const root = rootOf(evidence);
  // Under a failed root, siblings freeze in progress; only a child's own delete is really running.
  const running = (stack: StackRecord): boolean =>
    isInProgress(statusOf(root)) ? isInProgress(statusOf(stack)) : statusOf(stack) === "DELETE_IN_PROGRESS";
  const inside = (stack: StackRecord): Placed[] => {
    const below = childrenOf(evidence, stack).flatMap(inside);
    if (!running(stack)) return below;
    const entries = incidentOf(evidence, stack).at(-1)?.entries ?? [];
    const newest = new Map(
      entries.filter(({ event }) => !event.own).map((entry) => [entry.event.logicalId, entry]),
    );
    const pending = [...newest.values()].filter(({ event }) => {
      const child = heldChild(evidence, stack, event);
      return (
        isInProgress(event.status) &&
        !(child && below.some((item) => treeOf(evidence, child).includes(item.stack)))
      );
    });
    return [...below, ...pending.map((entry) => placed("waiting", stack, entry))];
  };
  const found = inside(root);
  const own = incidentEntries(evidence, root).findLast(({ event }) => event.own);
  return found.length === 0 && own && running(root) ? [placed("waiting", root, own)] : found;
}

export const wasSkippedInRollback = (event: { reason: string | null }): boolean =>
  /skipped during UpdateRollback/i.test(event.reason ?? "");

function leftoversIn(evidence: Evidence, stack: StackRecord): Placed[] {
  // A replaced resource shares its logical id with its successor, so the physical id tells them apart.
  const newest = new Map<string, PhasedEvent>();
  const skipped = new Map<string, PhasedEvent>();
  for (const entry of incidentEntries(evidence, stack)) {
    const { own, logicalId, physicalId } = entry.event;
    if (!own) newest.set(`${logicalId} ${physicalId}`, entry);
    if (!own && wasSkippedInRollback(entry.event)) skipped.set(logicalId, entry);
  }
  const listed = currentEntries(evidence, stack).filter(
    ({ event, certain }) => !certain && event.id === null,
  );
  const settled = isStable(statusOf(stack)) || isDeleted(stack);
  const left = [
    ...newest.values(),
    ...listed.filter(({ event }) => !newest.has(`${event.logicalId} ${event.physicalId}`)),
  ].filter(
    ({ event, phase }) =>
      event.status === "DELETE_SKIPPED" ||
      (event.status === "DELETE_FAILED" && phase === "cleanup" && settled),
  );
  return [...left, ...skipped.values()].map((entry) => placed("leftover", stack, entry));
}

export const leftovers = (evidence: Evidence): Placed[] =>
  treeOf(evidence).flatMap((stack) => leftoversIn(evidence, stack));

export const logicalIdOf = ({ stack, event }: Placed): string =>
  event.own ? nameOf(stack) : event.logicalId;
