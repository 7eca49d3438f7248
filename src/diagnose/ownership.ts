// CloudFormation can report that it created something that was there already, and later delete it.
import { parseStackArn, resourceKey } from "../evidence/ids.ts";
import { memoised } from "../evidence/memo.ts";
import { answersOf, type TrailQuery, type TrailRecord, trailRecords } from "../evidence/queries.ts";
import { known } from "../evidence/seen.ts";
import { MINUTE, shifted, utcText } from "../evidence/time.ts";
import {
  eventsAbout,
  factsIn,
  refsIn,
  resourceIn,
  resourcesOf,
  stackOf,
  treeOf,
  typeIn,
} from "../evidence/tree.ts";
import type { Evidence, ResourceRef, StackRecord } from "../evidence/types.ts";
import { incidentStart } from "./timeline.ts";
import type { Citation, Ownership } from "./types.ts";

interface AdoptingType {
  /** The properties that name its ends, with the type of each. */
  ends: Record<string, string>;
  /** By the end that selects them: the call that creates it and the IAM action that deletes it. */
  calls: Record<string, { create: string; remove: string }>;
  swallowedError: RegExp;
}

const ADOPTING_TYPES: Readonly<Record<string, AdoptingType>> = {
  "AWS::EC2::VPCGatewayAttachment": {
    ends: {
      VpcId: "AWS::EC2::VPC",
      InternetGatewayId: "AWS::EC2::InternetGateway",
      VpnGatewayId: "AWS::EC2::VPNGateway",
    },
    calls: {
      InternetGatewayId: { create: "AttachInternetGateway", remove: "ec2:DetachInternetGateway" },
      VpnGatewayId: { create: "AttachVpnGateway", remove: "ec2:DetachVpnGateway" },
    },
    swallowedError: /AlreadyAssociated|AlreadyAttached|VpnGatewayAttachmentLimitExceeded/,
  },
};

export interface OwnershipFinding {
  ownership: Ownership;
  /** Deleting it may destroy something that the stack never made. */
  atRisk: boolean;
  citation: Citation | null;
  /** The CloudTrail look-ups that decide it. */
  queries: TrailQuery[];
}

function callsFor(stack: StackRecord, logicalId: string): { create: string; remove: string }[] {
  const calls = Object.entries(ADOPTING_TYPES[typeIn(stack, logicalId) ?? ""]?.calls ?? {});
  const named = { ...refsIn(stack, logicalId), ...factsIn(stack, logicalId)?.links };
  const selected = calls.filter(([end]) => end in named);
  return (selected.length > 0 ? selected : calls).map(([, call]) => call);
}

/** The IAM actions to deny so that CloudFormation cannot delete the resource. */
export const removalActions = (evidence: Evidence, { stack, logicalId }: ResourceRef): string[] =>
  callsFor(stackOf(evidence, stack), logicalId).map((call) => call.remove);

const wasImported = (stack: StackRecord, logicalId: string): boolean =>
  resourceIn(stack, logicalId)?.status === "IMPORT_COMPLETE" ||
  eventsAbout(stack, logicalId).some((event) => event.status === "IMPORT_COMPLETE");

function endMadeHere(
  evidence: Evidence,
  stack: StackRecord,
  logicalId: string,
  kind: AdoptingType,
): string | null {
  const refs = refsIn(stack, logicalId);
  const links = factsIn(stack, logicalId)?.links ?? {};
  for (const holder of treeOf(evidence)) {
    // Without the holder's events an import could not be told from a create.
    if (holder.events.state !== "complete" && evidence.origin === "live") continue;
    for (const [property, type] of Object.entries(kind.ends)) {
      const end = resourcesOf(holder).find(
        (resource) =>
          resource.type === type &&
          (refs[property]?.includes(resource.physicalId ?? "") ||
            (holder === stack && links[property] === resource.logicalId)),
      );
      if (end && !wasImported(holder, end.logicalId)) return end.logicalId;
    }
  }
  return null;
}

/** The resource's own creation if the events reach it, else the stack's whole life before the incident. */
function creationWindow(
  evidence: Evidence,
  stack: StackRecord,
  logicalId: string,
): { from: string; to: string } | null {
  const creating = eventsAbout(stack, logicalId).filter((event) => event.status.startsWith("CREATE_"));
  const from = creating[0]?.at ?? known(stack.summary)?.createdAt;
  const to = creating.at(-1)?.at ?? incidentStart(evidence) ?? evidence.collectedAt;
  return from ? { from: shifted(from, -MINUTE), to: shifted(to, MINUTE) } : null;
}

function cite(record: TrailRecord, meaning: string): Citation {
  const answer = record.errorCode ? `was answered with ${record.errorCode}` : "succeeded";
  return { source: "cloudtrail", text: `${utcText(record.at)} ${record.name} ${answer}${meaning}` };
}

function fromTrail(
  evidence: Evidence,
  stack: StackRecord,
  logicalId: string,
  kind: AdoptingType,
): OwnershipFinding {
  const window = creationWindow(evidence, stack, logicalId);
  const region = parseStackArn(stack.arn)?.region;
  const names = callsFor(stack, logicalId).map((call) => call.create);
  const queries = (window && region ? names : []).map(
    (value): TrailQuery => ({
      kind: "trail",
      key: `creation:${value}:${window?.from}:${window?.to}`,
      region: region ?? "",
      attribute: { key: "EventName", value },
      from: window?.from ?? "",
      to: window?.to ?? "",
      maxPages: 4,
    }),
  );

  const ends = Object.keys(kind.ends).flatMap((property) => refsIn(stack, logicalId)[property] ?? []);
  const mentions = (record: TrailRecord, id: string): boolean =>
    record.ids.includes(id) || (record.errorMessage?.includes(id) ?? false);
  const records = trailRecords(evidence.answers).filter(
    (record) =>
      names.includes(record.name) &&
      record.byCloudFormation &&
      (!window || (record.at >= window.from && record.at <= window.to)),
  );
  const swallowed = records.find(
    (record) =>
      kind.swallowedError.test(record.errorCode ?? "") &&
      (ends.length === 0 || ends.some((id) => mentions(record, id))),
  );
  if (swallowed) {
    const citation = cite(swallowed, ", yet CloudFormation reported the resource as created.");
    return { ownership: "adopted", atRisk: true, citation, queries };
  }

  // A success proves nothing unless the search was whole: the refusal may be in the part that is missing.
  const answers = answersOf(evidence.answers, "trail").filter(({ result }) => result.state === "complete");
  const searched = queries.every(({ key }) =>
    answers.some(({ query }) => query === null || query.key === key),
  );
  const made = records.find(
    (record) => !record.errorCode && ends.length > 0 && ends.every((id) => mentions(record, id)),
  );
  if (made && window && searched)
    return { ownership: "created", atRisk: false, citation: cite(made, "."), queries };
  return { ownership: "unknown", atRisk: true, citation: null, queries };
}

function establish(evidence: Evidence, { stack: key, logicalId }: ResourceRef): OwnershipFinding {
  const stack = stackOf(evidence, key);
  const plain = { atRisk: false, citation: null, queries: [] };
  const kind = ADOPTING_TYPES[typeIn(stack, logicalId) ?? ""];
  if (wasImported(stack, logicalId)) return { ...plain, ownership: "imported" };
  if (!kind) return { ...plain, ownership: "unknown" };
  const end = endMadeHere(evidence, stack, logicalId, kind);
  if (!end) return fromTrail(evidence, stack, logicalId, kind);
  return {
    ...plain,
    ownership: "created",
    citation: { source: "template", text: `This stack created one of its ends, ${end}.` },
  };
}

const established = memoised((_: Evidence) => new Map<string, OwnershipFinding>());

export function ownershipOf(evidence: Evidence, resource: ResourceRef): OwnershipFinding {
  const cache = established(evidence);
  const found = cache.get(resourceKey(resource)) ?? establish(evidence, resource);
  cache.set(resourceKey(resource), found);
  return found;
}

/** The look-ups that the guards need before any call can be confirmed. */
export function ownershipQueries(evidence: Evidence): TrailQuery[] {
  return treeOf(evidence).flatMap((stack) =>
    resourcesOf(stack)
      .filter(({ type, status }) => Object.hasOwn(ADOPTING_TYPES, type ?? "") && status !== "DELETE_COMPLETE")
      .flatMap(({ logicalId }) => ownershipOf(evidence, { stack: stack.key, logicalId }).queries),
  );
}
