import { NESTED_STACK, parseStackArn } from "../ids.ts";
import { Problem } from "../problem.ts";
import type { Answer } from "../queries.ts";
import { complete, type Gap, known, missing, partial } from "../seen.ts";
import { isFailed, isInProgress } from "../status.ts";
import { cleanText, listOf } from "../text.ts";
import { MINUTE, shifted } from "../time.ts";
import { trailRecordOf } from "../trail-intake.ts";
import { childAt, historyOf, nameOf, rootOf, treeOf } from "../tree.ts";
import type { Evidence, StackRecord, Target } from "../types.ts";
import { draftsOf } from "./drafts.ts";
import { type InputFile, isEmpty, type Listing, type Material, merged } from "./material.ts";
import { embeddedStackIn, looksGenerated, nameInArn } from "./names.ts";
import { childIdIn, chosenTree, nested } from "./nesting.ts";
import { materialIn } from "./read.ts";
import { fetchCommand, layoutGaps, notInInput, recordOf } from "./records.ts";
import { evidenceFromSaved } from "./save.ts";

export interface FileContext {
  now: string;
  target: Target;
  /** The name or ARN of the stack to diagnose, where the user gave one. */
  stack: string | null;
}

const FETCH_EVENTS =
  "Give it what `aws cloudformation describe-stack-events --stack-name STACK` prints, or the events as the console, cdk, sam, serverless, amplify or eksctl shows them. Each row needs a status and a logical id. For a single error message, use `unstick explain`.";

function trailAnswer({ rows, cutShort, file }: Listing): Answer {
  const records = rows.flatMap((row) => trailRecordOf(row) ?? []);
  const gap: Gap = {
    why: "cut-short",
    detail: `The CloudTrail records in ${file} may not be all there are.`,
  };
  const whole = !cutShort && records.length === rows.length;
  return { kind: "trail", query: null, result: whole ? complete(records) : partial(records, gap) };
}

function unseenChildren(evidence: Evidence, stack: StackRecord): Gap[] {
  const holders = historyOf(stack).filter(
    ({ own, type, reason }) => !own && (type === NESTED_STACK || embeddedStackIn(reason ?? "")),
  );
  const last = new Map(holders.map((event) => [event.logicalId, event]));
  const recent = holders.filter(
    (event) => isFailed(event.status) || (isInProgress(event.status) && last.get(event.logicalId) === event),
  );
  return [...new Map(recent.map((event) => [event.logicalId, event])).values()].flatMap((event) => {
    const id = childIdIn(event);
    // With an id of its own but none for the child, the event says that no child was ever made.
    if (!id && event.id) return [];
    if (childAt(evidence, { stack: stack.key, logicalId: event.logicalId }, event.physicalId)) return [];
    return notInInput(
      `The events of the nested stack ${event.logicalId} are not in the input, and the cause lies inside it.`,
      id
        ? fetchCommand("describe-stack-events", parseStackArn(id) ? id : nameInArn(id))
        : fetchCommand("list-stack-resources", stack.arn ?? stack.name),
    );
  });
}

function unseenParent(root: StackRecord): Gap[] {
  const summary = known(root.summary);
  if (summary?.parentId) {
    const fetch = fetchCommand("describe-stack-events", summary.parentId);
    return [
      notInInput(
        "This is a nested stack, and its parent is not in the input. Recovery starts from the root.",
        fetch,
      ),
    ];
  }
  if (summary || !looksGenerated(root.name ?? "")) return [];
  const fetch = fetchCommand("describe-stacks", root.arn ?? root.name);
  return [
    notInInput(
      "By its name this is a nested stack, and its parent is not in the input. Recovery starts from the root.",
      fetch,
    ),
  ];
}

// The call comes before the event that reports it, and the events may be only the last few.
const TRAIL_MARGIN = 15 * MINUTE;

function unseenTrail(root: StackRecord): Gap {
  const events = historyOf(root);
  const from =
    events.findLast(({ own, status }) => own && /^(CREATE|UPDATE|IMPORT)_IN_PROGRESS$/.test(status)) ??
    events[0];
  const to = events.at(-1);
  const window =
    from?.at && to?.at
      ? ["--start-time", shifted(from.at, -TRAIL_MARGIN), "--end-time", shifted(to.at, TRAIL_MARGIN)]
      : [];
  const writes = ["--lookup-attributes", "AttributeKey=ReadOnly,AttributeValue=false"];
  return notInInput("CloudTrail records are not in the input.", [
    "cloudtrail",
    "lookup-events",
    ...writes,
    ...window,
  ]);
}

function assembled(material: Material, { now, target, stack }: FileContext): Evidence {
  const { drafts, gaps } = draftsOf(material, stack);
  if (drafts.length === 0) {
    const held = [
      material.trails.length > 0 ? "CloudTrail records" : [],
      material.templates.length > 0 ? "a template" : [],
    ];
    throw new Problem(
      `The input holds ${listOf(held.flat())}, but no stack events to go with that.`,
      FETCH_EVENTS,
    );
  }
  const records = drafts.map(recordOf);
  const sources = new Set(material.histories.map(({ file }) => file));
  const tree = chosenTree(nested(records), stack, sources.size <= 1);
  const stacks = Object.fromEntries(tree.map((record) => [record.key, record]));
  const root = tree[0] as StackRecord;
  const evidence: Evidence = {
    origin: "file",
    quick: false,
    collectedAt: now,
    target: { ...target, region: parseStackArn(root.arn)?.region ?? target.region },
    caller: missing(
      notInInput("Who would run the commands is not in the input.", ["sts", "get-caller-identity"]),
    ),
    root: root.key,
    stacks,
    answers: material.trails.map(trailAnswer),
    gaps: [],
  };
  const others = records.filter(
    (record) => !Object.hasOwn(stacks, record.key) && historyOf(record).length > 0,
  );
  const leftOut: Gap = {
    why: "skipped",
    detail: `Left out, as nothing in the input ties them to this stack: ${listOf(others.map(nameOf))}.`,
  };
  return {
    ...evidence,
    gaps: [
      ...material.gaps,
      ...gaps,
      ...(others.length > 0 ? [leftOut] : []),
      ...unseenParent(rootOf(evidence)),
      ...treeOf(evidence).flatMap((record) => unseenChildren(evidence, record)),
      ...drafts.flatMap((draft, index) => {
        const record = records[index];
        return record && Object.hasOwn(stacks, record.key) ? layoutGaps(draft, record) : [];
      }),
      ...(material.trails.length === 0 ? [unseenTrail(root)] : []),
    ],
  };
}

/** Evidence from saved or pasted material, in any order. It can inform advice, but never authorises a write. */
export function evidenceFromFiles(files: InputFile[], context: FileContext): Evidence {
  const read = files.map(({ name, text }) => {
    const file = cleanText(name);
    return { file, material: materialIn({ name: file, text }) };
  });
  const unrecognised = read.filter(({ material }) => isEmpty(material)).map(({ file }) => file);
  if (unrecognised.length === read.length) {
    throw new Problem(
      `No stack events were recognised in ${listOf(unrecognised) || "the input"}.`,
      FETCH_EVENTS,
    );
  }
  const material = merged(read.map((each) => each.material));
  const [saved] = material.saved;
  if (saved) {
    if (files.length === 1 && material.saved.length === 1)
      return evidenceFromSaved(saved.value, context.target, saved.file);
    throw new Problem(
      `${saved.file} is saved evidence, which is complete in itself and cannot be mixed with other input.`,
      "Give it alone, or leave it out.",
    );
  }
  const ignored = unrecognised.map(
    (file): Gap => ({ why: "unreadable", detail: `Nothing was recognised in ${file}.` }),
  );
  return assembled({ ...material, gaps: [...ignored, ...material.gaps] }, context);
}
