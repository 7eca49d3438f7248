import { messageOf, withShortCallers } from "../../report/session-view.ts";
import type { TimelineRow } from "../../report/types.ts";
import { flowed, hanging, type Line, padded, paragraph, span } from "../lines.ts";
import type { Page } from "../page.ts";
import { filterable, matching } from "./filter.ts";
import { TONES } from "./parts.ts";
import { remembered } from "./remembered.ts";
import { refreshing, type StackContext } from "./stack-context.ts";

const TIME = 10;
const STATUS = 20;

const rowLines = remembered(({ at, source, subject, status, detail, tone }: TimelineRow, width): Line[] => {
  const room = width - TIME;
  const cells = [
    ...paragraph(padded(status, STATUS), room, TONES[tone]),
    ...paragraph(subject, room),
    ...(source === "cloudtrail" ? [[span("CloudTrail", "accent")]] : []),
  ];
  return hanging(
    [span(padded(at?.slice(11, 19) ?? "", TIME), "faint")],
    [
      ...flowed(cells, span("  "), room),
      ...(detail
        ? paragraph(withShortCallers(messageOf(detail)), room, tone === "bad" ? "plain" : "faint")
        : []),
    ],
  );
});

const dayOf = (row: TimelineRow | undefined): string | undefined => row?.at?.slice(0, 10);

export function timeline(context: StackContext): Page {
  const { view, width } = context;
  const rows = matching(context, view.timeline, ({ source, subject, status, detail }) =>
    [source, subject, status, detail].join(" "),
  );
  const body = rows.flatMap((row, index) => {
    const day = dayOf(row);
    const heading = day && day !== dayOf(rows[index - 1]) ? [[span(`${day} UTC`, "strong")]] : [];
    return [...heading, ...rowLines(row, width)];
  });
  return filterable(context, { title: "Timeline", body, bindings: { refresh: refreshing(context) } });
}
