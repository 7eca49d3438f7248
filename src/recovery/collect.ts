import { isStackName, parseStackArn } from "../evidence/ids.ts";
import type { JsonObject } from "../evidence/json.ts";
import { Problem } from "../evidence/problem.ts";
import { complete, type Gap, known, missing } from "../evidence/seen.ts";
import { cleanDeep, cleanText, listOf, textOrNull } from "../evidence/text.ts";
import { instantOf } from "../evidence/time.ts";
import { historyOf, nameOf, treeOf } from "../evidence/tree.ts";
import type { Caller, Evidence, StackRecord } from "../evidence/types.ts";
import { nearNames } from "./fleet.ts";
import { gapFrom, readPages } from "./paging.ts";
import type { Failure, Ports, Reader, Result } from "./ports.ts";
import { readResources } from "./read-stack.ts";
import { type Held, readTree } from "./read-tree.ts";
import { isTorn } from "./torn.ts";

export function problemFrom({ why, action, message, next }: Failure): Problem {
  const fallback =
    why === "denied"
      ? `Use credentials that allow ${action}. \`unstick policy\` prints all that a diagnosis needs.`
      : "Try again in a moment.";
  return new Problem(cleanText(message), cleanText(next ?? fallback));
}

/** A deleted stack answers only to its ARN, which the operator rarely has. */
async function deletedNamesake(reader: Reader, name: string): Promise<string | null> {
  const isNamesake = (raw: JsonObject): boolean => raw.StackName === name;
  const deleted = await readPages((token) => reader.stacks(token, "deleted"), {
    what: "deleted stacks",
    maxPages: 5,
    enough: (page) => page.some(isNamesake),
  });
  const deletedAt = (raw: JsonObject): string => instantOf(raw.DeletionTime) ?? "";
  const namesakes = (known(deleted) ?? []).filter(isNamesake);
  return textOrNull(namesakes.sort((a, b) => deletedAt(b).localeCompare(deletedAt(a)))[0]?.StackId);
}

async function noSuchStack(reader: Reader, stack: string, caller: Result<Caller>): Promise<Problem> {
  const [near, deleted] = isStackName(stack)
    ? await Promise.all([nearNames(reader, stack), deletedNamesake(reader, stack)])
    : [[], null];
  const where = `${reader.target.region}${caller.ok ? ` of account ${caller.value.account}` : ""}`;
  const cause = `The stack ${stack} does not exist in ${where}.`;
  if (deleted)
    return new Problem(cause, `It was deleted. To see why and what it left, give its ARN: ${deleted}`);
  return new Problem(
    cause,
    near.length > 0
      ? `Did you mean ${listOf(near).replace(/ and (?=\S+$)/, " or ")}?`
      : "Check --region and --profile, or run `unstick list`. A deleted stack answers only to its ARN.",
  );
}

function refuseOtherAccount(stack: string, caller: Result<Caller>): void {
  const account = parseStackArn(stack)?.account;
  if (!account || !caller.ok || account === caller.value.account) return;
  throw new Problem(
    `That stack is in account ${account}, but these credentials are for account ${caller.value.account}.`,
    `Choose a profile of account ${account} with --profile.`,
  );
}

/** A child whose parent is deleted, or no longer lists it, is its own root. */
async function rootAbove(reader: Reader, stack: JsonObject): Promise<JsonObject> {
  if (typeof stack.ParentId !== "string" || !stack.ParentId) return stack;
  const [parent, listed] = await Promise.all([
    reader.stack(stack.ParentId),
    readResources(reader, stack.ParentId),
  ]);
  if (!parent.ok && parent.failure.why !== "not-found") throw problemFrom(parent.failure);
  if (!parent.ok || parent.value.StackStatus === "DELETE_COMPLETE") return stack;
  const dropped =
    listed.state === "complete" && !listed.value.some(({ physicalId }) => physicalId === stack.StackId);
  return dropped ? stack : rootAbove(reader, parent.value);
}

const tornGap = (stack: StackRecord): Gap => ({
  why: "inconsistent",
  detail: `The events of ${nameOf(stack)} disagree with its status or its resources, so it may be moving`,
});

/** All that CloudFormation itself says about the tree that holds a stack. CloudTrail and probes come later. */
export async function collect(
  { reader, clock }: Pick<Ports, "reader" | "clock">,
  stack: string,
  { quick = false, held = new Map() }: { quick?: boolean; held?: Held } = {},
): Promise<Evidence> {
  const [caller, named] = await Promise.all([reader.caller(), reader.stack(stack)]);
  refuseOtherAccount(stack, caller);
  if (!named.ok) {
    throw named.failure.why === "not-found"
      ? await noSuchStack(reader, stack, caller)
      : problemFrom(named.failure);
  }
  const described = await rootAbove(reader, named.value);
  const arn = cleanText(String(described.StackId));
  const stacks = await readTree(reader, { arn, described }, held);
  return {
    origin: "live",
    quick,
    collectedAt: clock.now(),
    target: reader.target,
    caller: caller.ok ? complete(cleanDeep(caller.value)) : missing(gapFrom(caller.failure)),
    root: arn,
    stacks: Object.fromEntries(stacks.map((record) => [record.key, record])),
    answers: [],
    gaps: stacks.filter(isTorn).map(tornGap),
  };
}

const STALE_READS = 3;

/** Reads a tree whose operation is known to have ended with this event, again if the read is older than that. */
export async function collectAfter(ports: Ports, root: string, eventId: string | null): Promise<Evidence> {
  for (let reads = 1; ; reads++) {
    const evidence = await collect(ports, root);
    const holdsIt = (stack: StackRecord): boolean => historyOf(stack).some(({ id }) => id === eventId);
    if (eventId === null || treeOf(evidence).some(holdsIt)) return evidence;
    const gap: Gap = { why: "inconsistent", detail: "AWS still answers with the state before the last step" };
    if (reads === STALE_READS) return { ...evidence, gaps: [...evidence.gaps, gap] };
    await ports.clock.sleep(reads * 500, new AbortController().signal);
  }
}
