// The allow-list of saved evidence: a field that is not named here is neither written nor read.
// Every field of the evidence types must be named, so adding one there fails to compile until it is
// decided here. Older files lack it: make it optional, or give it a default.
import * as z from "zod/mini";
import { HIDDEN_VALUE } from "../check-intake.ts";
import { parseStackArn } from "../ids.ts";
import type { Cleanup, Holder, Observation, ProbeSubject } from "../observations.ts";
import type * as Queries from "../queries.ts";
import type { Command, Gap, GapKind, Seen } from "../seen.ts";
import type * as Types from "../types.ts";

/** The origin and the target are the reader's to set, so they are not stored. */
export type SavedEvidence = Omit<Types.Evidence, "origin" | "target">;

type Schema<T> = z.ZodMiniType<T>;

const fields = <T>(shape: { [Key in keyof Required<T>]: Schema<T[Key]> }): Schema<T> =>
  z.object(shape) as unknown as Schema<T>;

const oneOf = <T extends string>(values: Record<T, true>): Schema<T> => z.enum(Object.keys(values) as T[]);

const CONNECTION_FLAGS = [
  "--profile",
  "--endpoint-url",
  "--no-verify-ssl",
  "--ca-bundle",
  "--no-sign-request",
];

/** The AWS CLI takes any unambiguous beginning of a flag for the flag. */
function redirects(argument: string): boolean {
  const [flag = ""] = argument.split("=");
  return /^--./.test(flag) && CONNECTION_FLAGS.some((whole) => whole.startsWith(flag));
}

const onlyReads = ([, operation]: Command): boolean =>
  /^((describe|list|get|lookup|filter|head|detect)-|tail$|login$)/.test(operation ?? "");

/** Built on demand, so that runs without saved evidence do not pay for it. */
export function savedSchema(): Schema<SavedEvidence> {
  const text = z.string();
  const texts = z.array(text);
  const maybeText = z.nullable(text);
  const maybeNumber = z.nullable(z.number());
  const instant = z.iso.datetime();
  const maybeInstant = z.nullable(instant);
  const refs = z.record(text, texts);
  const command = texts.check(z.refine((argv) => !argv.some(redirects), "sets a profile or an endpoint"));
  const resourceRef = fields<Types.ResourceRef>({ stack: text, logicalId: text });

  const gap = fields<Gap>({
    why: oneOf<GapKind>({
      denied: true,
      failed: true,
      throttled: true,
      timeout: true,
      credentials: true,
      expired: true,
      "not-delivered": true,
      "cut-short": true,
      unreadable: true,
      "not-in-input": true,
      skipped: true,
      inconsistent: true,
      "rule-error": true,
    }),
    detail: text,
    message: z.optional(text),
    // They are shown as safe to run, so a file cannot put a change among them.
    commands: z.optional(
      z.pipe(
        z.array(command),
        z.transform((all) => all.filter(onlyReads)),
      ),
    ),
  });
  const seen = <T>(value: Schema<T>): Schema<Seen<T>> =>
    z.discriminatedUnion("state", [
      z.object({ state: z.literal("complete"), value }),
      z.object({ state: z.literal("partial"), value, gap }),
      z.object({ state: z.literal("missing"), gap }),
    ]) as Schema<Seen<T>>;

  const event = fields<Types.StackEvent>({
    id: maybeText,
    at: maybeInstant,
    own: z.boolean(),
    logicalId: text,
    physicalId: maybeText,
    type: maybeText,
    status: text,
    reason: maybeText,
    token: maybeText,
    operationId: maybeText,
    refs: z.optional(refs),
    changed: z.optional(texts),
    timeoutSeconds: z.optional(z.number()),
  });
  const summary = fields<Types.StackSummary>({
    status: text,
    reason: maybeText,
    createdAt: maybeInstant,
    parentId: maybeText,
    roleArn: maybeText,
    terminationProtection: z.boolean(),
    tags: z.record(text, text),
    exports: texts,
    timeoutMinutes: maybeNumber,
    monitoringMinutes: maybeNumber,
  });
  const resource = fields<Types.Resource>({
    logicalId: text,
    physicalId: maybeText,
    type: maybeText,
    status: text,
    reason: maybeText,
    at: maybeInstant,
  });
  const policy = oneOf<Types.DeletionPolicy>({
    Delete: true,
    Retain: true,
    RetainExceptOnCreate: true,
    Snapshot: true,
    unknown: true,
  });
  const uses = fields<Types.Uses>({ resources: texts, parameters: texts });
  const facts = fields<Types.ResourceFacts>({
    type: text,
    deletionPolicy: policy,
    replacePolicy: policy,
    uses,
    links: z.record(text, text),
    refs,
    passes: z.record(text, uses),
    imports: z.optional(z.array(maybeText)),
    timeoutSeconds: maybeNumber,
  });
  const stack = fields<Types.StackRecord>({
    key: text,
    name: maybeText,
    arn: z.nullable(text.check(z.refine((arn) => parseStackArn(arn) !== null, "is not a stack's ARN"))),
    parent: z.nullable(resourceRef),
    gone: z.boolean(),
    summary: seen(summary),
    events: seen(z.array(event)),
    resources: seen(z.array(resource)),
    template: seen(z.record(text, facts)),
    importers: seen(refs),
  });

  const trailQuery = fields<Queries.TrailQuery>({
    kind: z.literal("trail"),
    key: text,
    region: text,
    attribute: z.nullable(
      z.object({
        key: z.enum(["EventName", "EventSource", "ResourceName", "ReadOnly", "Username"]),
        value: text,
      }),
    ),
    from: instant,
    to: instant,
    maxPages: z.number(),
  });
  const trailRecord = fields<Queries.TrailRecord>({
    id: text,
    at: instant,
    name: text,
    source: text,
    requestId: maybeText,
    errorCode: maybeText,
    errorMessage: maybeText,
    readOnly: z.boolean(),
    actor: maybeText,
    region: z.optional(text),
    agent: z.optional(text),
    byCloudFormation: z.boolean(),
    ids: texts,
  });
  const probeQuery = fields<Queries.ProbeQuery>({
    kind: z.literal("probe"),
    key: text,
    subject: fields<ProbeSubject>({
      resource: resourceRef,
      role: oneOf<ProbeSubject["role"]>({ blocker: true, waiting: true, trigger: true, "stack-role": true }),
      type: text,
      physicalId: maybeText,
      status: text,
      cause: text,
      refs,
      since: maybeInstant,
    }),
  });
  const cleanup = fields<Cleanup>({
    id: text,
    title: text,
    target: z.record(text, z.union([text, texts])),
    removes: z.array(z.object({ id: text, what: text, fate: z.enum(["destroyed", "unknown"]) })),
    destroysData: z.boolean(),
    total: z.optional(maybeNumber),
    warnings: texts,
    commands: z.array(command),
  });
  const observation = fields<Observation>({
    probe: text,
    state: oneOf<Observation["state"]>({ clear: true, held: true, info: true }),
    headline: text,
    facts: texts,
    holders: z.array(fields<Holder>({ id: text, what: text, stack: maybeText, drains: z.boolean() })),
    lock: maybeText,
    cleanups: z.array(cleanup),
  });
  const validationQuery = fields<Queries.ValidationQuery>({
    kind: z.literal("validation"),
    key: text,
    stack: text,
    operationId: maybeText,
  });
  const validationFailure = fields<Queries.ValidationFailure>({
    logicalId: maybeText,
    type: maybeText,
    check: maybeText,
    path: maybeText,
    reason: text,
  });
  const driftQuery = fields<Queries.DriftQuery>({
    kind: z.literal("drift"),
    key: text,
    resource: resourceRef,
  });
  // The two sides of a difference are resource properties.
  const withheld = z.pipe(
    text,
    z.transform(() => HIDDEN_VALUE),
  );
  const drift = fields<Queries.Drift>({
    status: text,
    differences: z.array(z.object({ path: text, expected: withheld, actual: withheld })),
  });
  const answers = {
    trail: z.object({
      kind: z.literal("trail"),
      query: z.nullable(trailQuery),
      result: seen(z.array(trailRecord)),
    }),
    probe: z.object({ kind: z.literal("probe"), query: probeQuery, result: seen(z.array(observation)) }),
    validation: z.object({
      kind: z.literal("validation"),
      query: validationQuery,
      result: seen(z.array(validationFailure)),
    }),
    drift: z.object({ kind: z.literal("drift"), query: driftQuery, result: seen(drift) }),
  } satisfies { [Kind in Queries.Answer["kind"]]: Schema<Queries.AnswerOf<Kind>> };
  const { trail, ...otherAnswers } = answers;

  return fields<SavedEvidence>({
    quick: z.boolean(),
    collectedAt: instant,
    caller: seen(fields<Types.Caller>({ account: text, arn: text })),
    root: text,
    stacks: z.record(text, stack),
    answers: z.array(z.discriminatedUnion("kind", [trail, ...Object.values(otherAnswers)])),
    gaps: z.array(gap),
  });
}
