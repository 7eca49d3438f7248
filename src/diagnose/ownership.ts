// CloudFormation can report that it created something that was there already, and later delete it.
import { memoised } from "../evidence/memo.ts";
import { answersOf, type TrailQuery, type TrailRecord } from "../evidence/queries.ts";
import { known } from "../evidence/seen.ts";
import { MINUTE, shifted } from "../evidence/time.ts";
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
import { type Inquiry, search } from "./trail/inquiry.ts";
import { cite, isWithin, mentions, recordsFor, wordsOf } from "./trail/records.ts";
import type { Citation, Ownership } from "./types.ts";

const EC2 = "ec2.amazonaws.com";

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

/** Its ends' ids. Where the events carry no properties, the failed detach still names the VPC. */
function endsOf(stack: StackRecord, logicalId: string, kind: AdoptingType): string[] {
  const declared = Object.keys(kind.ends).flatMap((property) => refsIn(stack, logicalId)[property] ?? []);
  const quoted = eventsAbout(stack, logicalId).flatMap(({ reason }) => wordsOf(reason));
  return declared.length > 0 ? declared : quoted.filter((word) => /^(vpc|igw|vgw)-/.test(word));
}

function fromTrail(
  evidence: Evidence,
  stack: StackRecord,
  logicalId: string,
  kind: AdoptingType,
): OwnershipFinding {
  const window = creationWindow(evidence, stack, logicalId);
  const calls = callsFor(stack, logicalId).map((call) => call.create);
  const queries = calls.flatMap((call) => (window ? search(stack, EC2, ["EventName", call], window) : []));
  const ends = endsOf(stack, logicalId, kind);
  const records = recordsFor(evidence, stack).filter(
    (record) =>
      calls.includes(record.name) && record.byCloudFormation && (!window || isWithin(record, window)),
  );
  const joinsEnds = (record: TrailRecord): boolean =>
    ends.length > 0 && ends.every((id) => mentions(record, id));
  const cited = (record: TrailRecord, meaning: string): Citation => {
    const citation = cite(record, ends.length > 0 ? "resource and time" : "call and time only");
    return { ...citation, text: `${citation.text}. ${meaning}` };
  };

  const sawCreation = eventsAbout(stack, logicalId).some(
    ({ status, at }) => status === "CREATE_COMPLETE" && at,
  );
  const fits = (record: TrailRecord): boolean => {
    if (ends.length === 0) return sawCreation;
    return record.ids.length > 0 ? joinsEnds(record) : ends.some((id) => mentions(record, id));
  };
  const swallowed = records.find(
    (record) => kind.swallowedError.test(record.errorCode ?? "") && fits(record),
  );
  if (swallowed) {
    const citation = cited(
      swallowed,
      "CloudFormation swallowed that error and reported the resource as created.",
    );
    return { ownership: "adopted", atRisk: true, citation, queries };
  }

  // A success proves nothing unless the search was whole: the refusal may be in the part that is missing.
  const answers = answersOf(evidence.answers, "trail").filter(({ result }) => result.state === "complete");
  const searched = queries.every(({ key }) =>
    answers.some(({ query }) => query === null || query.key === key),
  );
  const made = records.find((record) => !record.errorCode && ends.length > 1 && joinsEnds(record));
  if (made && window && searched) {
    return {
      ownership: "created",
      atRisk: false,
      citation: cited(made, "This stack made the attachment."),
      queries,
    };
  }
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

const established = memoised((_: Evidence) =>
  memoised((_stack: StackRecord) => new Map<string, OwnershipFinding>()),
);

export function ownershipOf(evidence: Evidence, resource: ResourceRef): OwnershipFinding {
  const cache = established(evidence)(stackOf(evidence, resource.stack));
  const found = cache.get(resource.logicalId) ?? establish(evidence, resource);
  cache.set(resource.logicalId, found);
  return found;
}

/** The questions that the guards need asked before any call can be confirmed. */
export function ownershipInquiries(evidence: Evidence): Inquiry[] {
  return treeOf(evidence).flatMap((stack) =>
    resourcesOf(stack)
      .filter(({ type, status }) => Object.hasOwn(ADOPTING_TYPES, type ?? "") && status !== "DELETE_COMPLETE")
      .flatMap(({ logicalId }): Inquiry[] => {
        const { queries, ownership } = ownershipOf(evidence, { stack: stack.key, logicalId });
        const [span] = queries;
        const about = `whether this stack created ${logicalId}`;
        return span
          ? [{ about, span, searches: queries, settled: ownership !== "unknown", matters: true }]
          : [];
      }),
  );
}
