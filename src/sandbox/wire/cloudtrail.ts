import { createHash } from "node:crypto";
import { AwsError, notModelled } from "../model/errors.ts";
import { days, seconds } from "../model/time.ts";
import { isReadOnly, type TrailRecord } from "../model/trail.ts";
import type { World } from "../model/world.ts";
import { jsonRefusal, jsonReply, parseJson } from "./json.ts";
import { newestFirstPageOf } from "./paging.ts";
import { refuseUnknown } from "./params.ts";
import type { Service, ServiceRequest } from "./service.ts";
import { indexedResources, lookupResultOf } from "./trail-record.ts";

interface Lookup {
  LookupAttributes?: { AttributeKey: string; AttributeValue: string }[];
  StartTime?: number;
  EndTime?: number;
  MaxResults?: number;
  NextToken?: string;
}

const MAX_RESULTS = 50;

const ATTRIBUTES: Record<string, (record: TrailRecord) => string[]> = {
  EventId: ({ id }) => [id],
  EventName: ({ name }) => [name],
  EventSource: ({ service }) => [`${service}.amazonaws.com`],
  ReadOnly: ({ name }) => [String(isReadOnly(name))],
  ResourceName: (record) => indexedResources(record).map(({ name }) => name),
  ResourceType: (record) => indexedResources(record).map(({ type }) => type),
  Username: ({ actor }) => [actor.name],
};

function matcherOf({
  LookupAttributes: [attribute, ...others] = [],
}: Lookup): (record: TrailRecord) => boolean {
  if (!attribute) return () => true;
  if (attribute.AttributeKey === "AccessKeyId") throw notModelled("look-ups by AccessKeyId");
  const valuesOf = ATTRIBUTES[attribute.AttributeKey];
  if (!valuesOf || !attribute.AttributeValue || others.length > 0) {
    throw new AwsError("InvalidLookupAttributesException", "You must specify one valid lookup attribute.");
  }
  return (record) => valuesOf(record).includes(attribute.AttributeValue);
}

function lookUp({ params, region, paging }: ServiceRequest, world: World): object {
  const lookup: Lookup = params;
  const { LookupAttributes, StartTime = 0, EndTime = Infinity, MaxResults = MAX_RESULTS, NextToken } = lookup;
  if (StartTime > EndTime)
    throw new AwsError("InvalidTimeRangeException", "The start time is after the end time.");
  if (MaxResults < 1 || MaxResults > MAX_RESULTS) {
    throw new AwsError("InvalidMaxResultsException", `MaxResults must be between 1 and ${MAX_RESULTS}.`);
  }
  const query = createHash("sha256")
    .update(JSON.stringify([LookupAttributes, StartTime, EndTime]))
    .digest("hex");
  if (NextToken && !NextToken.startsWith(query)) {
    throw new AwsError("InvalidNextTokenException", "The token was issued for different parameters.");
  }

  const from = Math.max(seconds(StartTime), world.now() - days(90));
  const to = Math.min(seconds(EndTime), world.now() - world.trail.deliveryMs);
  const matches = matcherOf(lookup);
  const records = world.trail.records
    .filter(
      (record) => record.region === region && record.time >= from && record.time <= to && matches(record),
    )
    .sort((a, b) => a.time - b.time);
  const { items, nextToken } = newestFirstPageOf(records, NextToken?.slice(query.length), MaxResults, paging);
  return { Events: items.map(lookupResultOf), NextToken: nextToken && query + nextToken };
}

/** A token bucket for each region. It lends half a token, so that jitter does not fail a client that keeps the rate. */
function rateLimiter(perSecond: number): (region: string) => boolean {
  const buckets = new Map<string, { tokens: number; at: number }>();
  return (region) => {
    if (perSecond === Infinity) return true;
    const now = performance.now();
    const last = buckets.get(region) ?? { tokens: perSecond, at: now };
    const tokens = Math.min(perSecond, last.tokens + ((now - last.at) / 1000) * perSecond);
    if (tokens >= 0.5) buckets.set(region, { tokens: tokens - 1, at: now });
    return tokens >= 0.5;
  };
}

export function cloudTrail(lookupsPerSecond: number): Service {
  const admits = rateLimiter(lookupsPerSecond);
  return {
    scope: "cloudtrail",
    parse: parseJson,
    refuse: jsonRefusal,
    codes: {
      denied: "AccessDeniedException",
      throttled: "ThrottlingException",
      expired: "ExpiredTokenException",
    },
    handle(request, world) {
      const { action, params, region } = request;
      if (action !== "LookupEvents") throw notModelled(`cloudtrail:${action}`);
      refuseUnknown(action, params, ["LookupAttributes", "StartTime", "EndTime", "MaxResults", "NextToken"]);
      if (!admits(region)) throw new AwsError("ThrottlingException", "Rate exceeded");
      return jsonReply(lookUp(request, world));
    },
  };
}
