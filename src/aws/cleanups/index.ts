import type { Cleanup } from "../../evidence/observations.ts";
import type { CleanupResult, Failure } from "../../recovery/ports.ts";
import type { Connection } from "../connect.ts";
import { Calls, failureOf } from "../probes/calls.ts";
import { answerCustomResource } from "./answer-custom-resource.ts";
import { type Cleaner, Job, type Run } from "./cleaner.ts";
import { deleteImages } from "./delete-images.ts";
import { deleteInterfaces } from "./delete-interfaces.ts";
import { detachPolicy } from "./detach-policy.ts";
import { emptyBucket } from "./empty-bucket.ts";
import { freeRole } from "./free-role.ts";

const CLEANERS: readonly Cleaner[] = [
  emptyBucket,
  deleteImages,
  deleteInterfaces,
  freeRole,
  detachPolicy,
  answerCustomResource,
];

/** Every IAM action that a clean-up may use. */
export const CLEANUP_ACTIONS: readonly string[] = [
  ...new Set(CLEANERS.flatMap(({ actions }) => actions)),
].sort();

const CALL_LIMIT_MS = 120_000;

/** Carries out a clean-up that a probe offered. It never throws. */
export async function runCleanup(connection: Connection, cleanup: Cleanup, run: Run): Promise<CleanupResult> {
  const cleaner = CLEANERS.find(({ id }) => id === cleanup.id);
  // An interrupt waits for the call in flight, so that the tally is true.
  const calls = new Calls(connection, () => AbortSignal.timeout(CALL_LIMIT_MS));
  const job = new Job(cleanup, cleaner?.unit ?? "items", calls, run);
  let failure: Failure | null = null;
  try {
    if (!cleaner) throw new Error(`This release has no clean-up called ${cleanup.id}.`);
    job.advance(0);
    if (!job.stopped) await cleaner.run(job);
  } catch (error) {
    failure = failureOf(error, cleanup.id);
  }
  return { done: job.done, failed: job.failed, failedCount: job.failedCount, failure };
}
