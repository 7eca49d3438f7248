import type { TrailQuery } from "../../evidence/queries.ts";
import type { StackRecord } from "../../evidence/types.ts";
import { regionOf, type Span } from "./records.ts";
import { logRegion } from "./services.ts";

/** One question for CloudTrail. */
export interface Inquiry {
  /** What is looked for, to follow "CloudTrail does not show". */
  about: string;
  /** When the record would have been written. */
  span: Span;
  /** Narrowest first. The next one is made only if those before it left the question open. */
  searches: TrailQuery[];
  settled: boolean;
  /** The diagnosis is poorer without it. The others only confirm what the events say. */
  matters: boolean;
}

const PAGES_PER_SEARCH = 3;

type Filter = NonNullable<TrailQuery["attribute"]>["key"];

/** None where the value or the stack's region is not known. */
export function search(
  stack: StackRecord,
  source: string,
  [filter, value]: readonly [Filter, string | null],
  { from, to }: Span,
): TrailQuery[] {
  const home = regionOf(stack);
  if (!home || !value) return [];
  const region = logRegion(source, home);
  const key = `trail:${region}:${filter}=${value}:${from}:${to}`;
  return [
    { kind: "trail", key, region, attribute: { key: filter, value }, from, to, maxPages: PAGES_PER_SEARCH },
  ];
}
