import { parseStackArn } from "../../evidence/ids.ts";
import { memoised } from "../../evidence/memo.ts";
import { type TrailRecord, trailRecords } from "../../evidence/queries.ts";
import { SECOND, shifted, utcText } from "../../evidence/time.ts";
import type { Evidence, StackRecord } from "../../evidence/types.ts";
import type { Citation } from "../types.ts";
import { logRegion, plainCall } from "./services.ts";

export interface Span {
  from: string;
  to: string;
}

/** CloudTrail keeps whole seconds, and two services' clocks differ a little. */
export const SKEW = 5 * SECOND;

export const widened = ({ from, to }: Span, ms: number): Span => ({
  from: shifted(from, -ms),
  to: shifted(to, ms),
});

export const isWithin = ({ at }: TrailRecord, { from, to }: Span): boolean => at >= from && at <= to;

const allRecords = memoised(trailRecords);

export const regionOf = (stack: StackRecord): string | null => parseStackArn(stack.arn)?.region ?? null;

/** The records at hand that can concern the stack's region, oldest first. */
export function recordsFor(evidence: Evidence, stack: StackRecord): TrailRecord[] {
  const home = regionOf(stack);
  return allRecords(evidence.answers).filter(
    ({ region, source }) => !region || !home || region === home || region === logRegion(source, home),
  );
}

const isQualified = (id: string): boolean => /^(arn:|https:\/\/)/.test(id);

/** These names can hold slashes, or be followed by a version. */
const LONG_NAME = /:(?:log-group:|repository\/|function:|secret:|parameter(?=\/.*\/))([^:]+)/;

/** The name in an ARN or a queue's URL. */
export const shortName = (id: string): string =>
  isQualified(id) ? (LONG_NAME.exec(id)?.[1] ?? id.split(/[:/]/).at(-1) ?? id) : id;

/** One call takes a name and the next an ARN. Two ARNs are the same only when they are equal. */
export const isSameId = (a: string, b: string): boolean =>
  a === b || (!(a.startsWith("arn:") && b.startsWith("arn:")) && shortName(a) === shortName(b));

/** Whole words only: `orders` is not `orders-old`. */
export const wordsOf = (text: string | null): string[] =>
  (text ?? "").split(/[\s"'`()[\]{},;]+/).map((word) => word.replace(/[.:]+$/, ""));

/** The request names it. */
export const names = (record: TrailRecord, id: string): boolean =>
  record.ids.some((named) => isSameId(named, id));

/** The request or its error names it. A denied call often has only the error. */
export const mentions = (record: TrailRecord, id: string): boolean =>
  names(record, id) ||
  wordsOf(record.errorMessage).some((word) => /[-\d:A-Z_].*[-\d:A-Z_]|-/.test(word) && isSameId(word, id));

export const actionOf = ({ source, name }: TrailRecord): string =>
  `${source.split(".")[0]}:${plainCall(name)}`;

export const callerOf = ({ actor }: TrailRecord): string => actor ?? "a caller that the record does not name";

/** A failed call in the words of a status reason, for the catalogue to read. */
export function reasonFrom(record: TrailRecord): string {
  const code = record.errorCode?.replace(/^(Client|Server)\./, "") ?? "";
  const said = record.errorMessage ?? code;
  const message =
    /Denied|Unauthorized/.test(code) && !said.includes("to perform")
      ? `User: ${record.actor} is not authorized to perform: ${actionOf(record)}. ${said}`
      : said;
  return `${message} (Service: ${record.source.split(".")[0]}; Error Code: ${code})`;
}

/** One record as a citation, with how it was tied to the finding. */
export function cite(record: TrailRecord, join: string): Citation {
  const error = [record.errorCode, record.errorMessage].filter(Boolean).join(": ");
  // "AWS Internal" says nothing about the tool.
  const through = record.byCloudFormation ? "CloudFormation" : record.agent?.replace(/^AWS Internal$/, "");
  const call = `${actionOf(record)} by ${callerOf(record)}${through ? ` through ${through}` : ""}`;
  return {
    source: "cloudtrail",
    text: `${utcText(record.at)} ${call}${error ? ` failed with ${error}` : ""} (matched by ${join})`,
  };
}
