import { AwsError } from "../model/errors.ts";
import { text } from "../wire/params.ts";
import { queryRefusal } from "../wire/query.ts";
import type { Service } from "../wire/service.ts";
import { toXml } from "../wire/xml.ts";
import { dispatch, type Handlers, isMade } from "./kit.ts";

interface Zone {
  name: string;
  /** Besides the zone's own NS and SOA. */
  records: { name: string; type: string; value: string }[];
}

export const zones = (): Map<string, Zone> => new Map();

const TYPE = "AWS::Route53::HostedZone";
const PAGE_SIZE = 300;

const HANDLERS: Handlers<string> = {
  ListResourceRecordSets({ params, paging }, world) {
    const id = String(params.HostedZoneId);
    if (!isMade(world, TYPE, id))
      throw new AwsError("NoSuchHostedZone", `No hosted zone found with ID: ${id}`, 404);
    const { name, records } = world.state(zones).get(id) ?? { name: "example.com.", records: [] };
    const all = [...["NS", "SOA"].map((type) => ({ name, type, value: "ns-1.awsdns-01.org." })), ...records];
    const start = Math.max(
      0,
      all.findIndex((record) => record.name === text(params, "name") && record.type === params.type),
    );
    const end = start + (paging.maxSize ?? PAGE_SIZE);
    const sets = all.slice(start, end).map((record) => ({
      Name: record.name,
      Type: record.type,
      ResourceRecords: { ResourceRecord: { Value: record.value } },
    }));
    const next = all[end];
    const page = {
      ResourceRecordSets: sets,
      IsTruncated: next !== undefined,
      NextRecordName: next?.name,
      NextRecordType: next?.type,
    };
    return toXml({ ListResourceRecordSetsResponse: page }, "ResourceRecordSet");
  },
};

export const route53: Service = {
  scope: "route53",
  parse({ method, url }) {
    const route = `${method} ${url.pathname}`;
    const HostedZoneId = /^GET \/2013-04-01\/hostedzone\/(\w+)\/rrset\/?$/.exec(route)?.[1];
    return {
      action: HostedZoneId ? "ListResourceRecordSets" : route,
      params: { HostedZoneId, ...Object.fromEntries(url.searchParams) },
    };
  },
  handle: (request, world) => ({ status: 200, body: dispatch("route53", HANDLERS, request, world) }),
  refuse: queryRefusal,
  behaviours: {
    [TYPE]: {
      onDelete({ world, resource: { physicalId: id } }) {
        if (!world.state(zones).get(id)?.records.length) return undefined;
        const message =
          "The specified hosted zone contains non-required resource record sets and so cannot be deleted.";
        return {
          fail: {
            service: "route53",
            name: "DeleteHostedZone",
            parameters: { id },
            code: "HostedZoneNotEmpty",
            message,
          },
        };
      },
    },
  },
};
