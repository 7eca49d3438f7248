import { cleanText } from "../report/session-view.ts";
import { viewOf } from "../report/view.ts";
import { flowed, type Line, paragraph, span, spread, widthOf } from "./lines.ts";
import type { Identity } from "./source.ts";
import type { State } from "./store.ts";

const DOT = span(" · ", "faint");

function identityParts({ account, region, caller }: Identity): string[] {
  const who = caller?.split(":").at(-1)?.replace("assumed-role/", "");
  return [account, region, who].flatMap((part) => (part ? cleanText(part) : []));
}

/** The stack, the account, the region and the caller: on every screen, and never cut. */
export function headerLines({ session, stackName, fleetIdentity, demo }: State, width: number): Line[] {
  const context = session?.assessment && viewOf(session.assessment).context;
  const identity = context ?? (stackName === null ? fleetIdentity : null);
  const stack = context?.stack ?? cleanText(stackName ?? "");
  const mode = context?.fromFiles ? "from files" : session?.readOnly && "read-only";
  const pieces = [
    ...(identity ? identityParts(identity) : []).flatMap((part) => paragraph(part, width)),
    ...[mode, demo && "demo"].flatMap((tag) => (tag ? [[span(tag, "warn")]] : [])),
  ];
  const name = [span("unstick  ", "faint"), span(stack, "strong")];
  const where = flowed(pieces, DOT, width);
  const [first = []] = where;
  if (where.length <= 1 && widthOf([...name, ...first]) + 2 <= width) return [spread(name, first, width)];
  return [...(widthOf(name) <= width ? [name] : paragraph(stack, width, "strong")), ...where];
}
