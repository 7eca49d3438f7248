/** An AWS CLI command as argv, without the leading `aws`. `actions/shell.ts` alone turns it into text. */
export type Command = readonly string[];

export type GapKind =
  | "denied"
  | "failed"
  | "throttled"
  | "timeout"
  | "credentials"
  /** Older than the 90 days that CloudTrail keeps. */
  | "expired"
  | "not-delivered"
  | "cut-short"
  | "unreadable"
  /** The file or paste does not carry it. */
  | "not-in-input"
  | "skipped"
  /** Two reads disagree, because the stack moved between them or one was stale. */
  | "inconsistent"
  | "rule-error";

/** Something that could not be read. */
export interface Gap {
  why: GapKind;
  /** The IAM action for a failed read, otherwise a sentence. */
  detail: string;
  /** What AWS answered. */
  message?: string;
  /** Commands that fetch it by hand. */
  commands?: Command[];
}

/** The result of a read. A failed one has no value, so it cannot pass for an empty answer. */
export type Seen<T> =
  { state: "complete"; value: T } | { state: "partial"; value: T; gap: Gap } | { state: "missing"; gap: Gap };

export const complete = <T>(value: T): Seen<T> => ({ state: "complete", value });
export const partial = <T>(value: T, gap: Gap): Seen<T> => ({ state: "partial", value, gap });
export const missing = <T>(gap: Gap): Seen<T> => ({ state: "missing", gap });

export const known = <T>(seen: Seen<T>): T | null => (seen.state === "missing" ? null : seen.value);
export const gapOf = (seen: Seen<unknown>): Gap | null => (seen.state === "complete" ? null : seen.gap);

export function mapSeen<T, U>(seen: Seen<T>, convert: (value: T) => U): Seen<U> {
  return seen.state === "missing" ? seen : { ...seen, value: convert(seen.value) };
}
