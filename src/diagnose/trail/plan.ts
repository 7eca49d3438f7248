// Which searches to make, within a budget, and what to say where they cannot answer.
import { answersOf, type TrailQuery } from "../../evidence/queries.ts";
import type { Gap } from "../../evidence/seen.ts";
import { listOf } from "../../evidence/text.ts";
import { between, DAY, MINUTE, shifted } from "../../evidence/time.ts";
import type { Evidence } from "../../evidence/types.ts";
import { ownershipInquiries } from "../ownership.ts";
import type { Finding } from "../types.ts";
import { failedCallInquiries } from "./failed-calls.ts";
import type { Inquiry } from "./inquiry.ts";
import { attemptInquiries, callerInquiries } from "./operations.ts";
import { outsideChangeInquiries } from "./outside-changes.ts";
import { creationInquiries } from "./swallowed.ts";

/** Searches for one diagnosis, besides those for ownership. CloudTrail serves two look-ups a second to the whole account. */
export const SEARCH_BUDGET = 16;
/** Searches that only confirm stop here, so that later rounds have room. */
const CONFIRMING_BUDGET = 7;

/** A little short of 90 days, which go on passing while we search. */
const RETENTION = 90 * DAY - 2 * MINUTE;
const DELIVERY = 15 * MINUTE;

function inquiriesInto(evidence: Evidence, findings: Finding[]): Inquiry[] {
  const holdsNow = ({ role }: Finding): number => Number(role === "blocker");
  const ranked = findings.toSorted((a, b) => holdsNow(b) - holdsNow(a));
  const about = (ask: (evidence: Evidence, finding: Finding) => Inquiry[]): Inquiry[] =>
    ranked.flatMap((finding) => ask(evidence, finding));
  const all = [
    ...about(callerInquiries),
    ...about(outsideChangeInquiries),
    ...(findings.length > 0 ? attemptInquiries(evidence) : []),
    ...about(failedCallInquiries),
    ...about(creationInquiries),
  ];
  return all.filter(({ settled }) => !settled).sort((a, b) => Number(b.matters) - Number(a.matters));
}

const horizon = ({ collectedAt }: Evidence): string => shifted(collectedAt, -RETENTION);

/** The search as CloudTrail can answer it: none if all of it has expired. Its key stays the same as time passes. */
function answerable(evidence: Evidence, query: TrailQuery): TrailQuery[] {
  const oldest = horizon(evidence);
  if (query.to < oldest) return [];
  return [query.from < oldest ? { ...query, from: oldest } : query];
}

function plan(evidence: Evidence, inquiries: Inquiry[]): { queries: TrailQuery[]; cut: Inquiry[] } {
  const answers = answersOf(evidence.answers, "trail");
  if (answers.some(({ result }) => result.state === "missing" && result.gap.why === "denied")) {
    return { queries: [], cut: [] };
  }
  const asked = new Set(answers.flatMap(({ query }) => query?.key ?? []));
  const free = new Set(
    ownershipInquiries(evidence).flatMap(({ searches }) => searches.map(({ key }) => key)),
  );
  const spent = [...asked].filter((key) => !free.has(key)).length;
  const queries = new Map<string, TrailQuery>();
  const cut: Inquiry[] = [];
  for (const inquiry of inquiries) {
    const next = inquiry.searches
      .flatMap((query) => answerable(evidence, query))
      .find(({ key }) => !asked.has(key));
    if (!next || queries.has(next.key)) continue;
    if (spent + queries.size < (inquiry.matters ? SEARCH_BUDGET : CONFIRMING_BUDGET))
      queries.set(next.key, next);
    else if (inquiry.matters) cut.push(inquiry);
  }
  return { queries: [...queries.values()], cut };
}

/** The guards depend on these, so no budget applies. */
export const ownershipQueries = (evidence: Evidence): TrailQuery[] =>
  ownershipInquiries(evidence).flatMap(({ searches }) =>
    searches.flatMap((query) => answerable(evidence, query)),
  );

/** The next search for each open question, most important first. */
export const trailQueries = (evidence: Evidence, findings: Finding[]): TrailQuery[] =>
  plan(evidence, inquiriesInto(evidence, findings)).queries;

const byHand = ({ region, attribute, from, to }: TrailQuery): string[] => [
  "cloudtrail",
  "lookup-events",
  ...(attribute
    ? [
        "--lookup-attributes",
        JSON.stringify([{ AttributeKey: attribute.key, AttributeValue: attribute.value }]),
      ]
    : []),
  ...["--start-time", from, "--end-time", to, "--region", region],
];

/** Why a question that matters is still open, where the reason is CloudTrail's limits or our own. */
export function trailGaps(evidence: Evidence, findings: Finding[]): Gap[] {
  if (evidence.quick) return [];
  const inquiries = inquiriesInto(evidence, findings);
  const unowned = ownershipInquiries(evidence).filter(({ settled }) => !settled && findings.length > 0);
  const open = [...unowned, ...inquiries.filter(({ matters }) => matters)];
  const answers = answersOf(evidence.answers, "trail");
  const searched = open.filter(({ searches }) =>
    answers.some(
      ({ query, result }) => result.state !== "missing" && searches.some(({ key }) => key === query?.key),
    ),
  );
  const gap = (why: Gap["why"], which: Inquiry[], detail: (about: string) => string): Gap[] => {
    const about = listOf([...new Set(which.map((inquiry) => inquiry.about))]);
    const searches = which.slice(0, 3).flatMap(({ searches }) => searches.slice(0, 1));
    const commands =
      why === "expired" ? [] : searches.flatMap((query) => answerable(evidence, query)).map(byHand);
    return which.length > 0 ? [{ why, detail: detail(about), commands }] : [];
  };
  const isFresh = ({ span }: Inquiry): boolean => between(span.to, evidence.collectedAt) < DELIVERY;
  const expired = open.filter(({ span }) => span.to < horizon(evidence));
  const partlyExpired = searched.filter(({ span }) => span.from < horizon(evidence));
  const unasked = open.filter((inquiry) => !searched.includes(inquiry) && !expired.includes(inquiry));
  return [
    ...gap("expired", expired, (about) => `CloudTrail cannot show ${about}: that is older than 90 days.`),
    ...gap(
      "expired",
      partlyExpired,
      (about) => `CloudTrail does not show ${about}. It may be older than 90 days.`,
    ),
    ...gap(
      "not-delivered",
      searched.filter(isFresh),
      (about) =>
        `CloudTrail does not show ${about}. Records take up to 15 minutes, so it may be not delivered yet.`,
    ),
    ...(evidence.origin === "file"
      ? gap("not-in-input", unasked, (about) => `The input has no CloudTrail records that show ${about}.`)
      : gap(
          "cut-short",
          plan(evidence, inquiries).cut,
          (about) =>
            `CloudTrail search cut short after ${SEARCH_BUDGET} searches, before it showed ${about}.`,
        )),
  ];
}
