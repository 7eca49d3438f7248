// The findings as the first screen tells them: as fully as its rows allow.
import { messageOf, plural, withShortCallers } from "../../report/session-view.ts";
import { particularsOf } from "../../report/text-findings.ts";
import type { Fact, FindingView, View } from "../../report/types.ts";
import { abridged, hanging, type Line, padded, span, stacked, type Tone } from "../lines.ts";
import { factLines, nameLines } from "./parts.ts";

interface Detail {
  /** For each heading. */
  findings: number;
  /** For each summary, caution and fact. */
  rows: number;
  facts: "all" | "key" | "none";
  /** The lines on cascades and gaps. */
  asides: boolean;
  /** Empty rows between the headings. */
  roomy: boolean;
}

const FULLEST: Detail = { findings: 6, rows: 8, facts: "all", asides: true, roomy: true };

/** What is given up for room, in order. */
const ECONOMIES: readonly Partial<Detail>[] = [
  { facts: "key" },
  { findings: 3 },
  { roomy: false },
  { facts: "none" },
  { asides: false },
  { findings: 2, rows: 5 },
  { rows: 4 },
  { rows: 3 },
  { findings: 1 },
  { rows: 2 },
  { rows: 1 },
  { rows: 0 },
];

const NAMES_ONLY: Partial<Detail> = { findings: 1, rows: 0, facts: "none" };
const MOST_FACTS = 10;
const FEW_FACTS = 2;
const MOST_NAMES = 20;
const LABEL = 15;

const labelled = (label: string, lines: Line[], tone: Tone = "faint"): Line[] =>
  hanging([span(padded(`  ${label} `, LABEL), tone)], lines);

const KEY_FACTS = ["Who", "Seen", "Team"];
/** The summary has the gist of these. */
const RETOLD = ["Trail", "Waiting", "Gives up"];

function factsOf(finding: FindingView, { facts }: Detail): Fact[] {
  if (facts === "none") return [];
  return particularsOf({ ...finding, reason: finding.reason && messageOf(finding.reason) })
    .filter(({ label }) => (facts === "all" ? !RETOLD.includes(label) : KEY_FACTS.includes(label)))
    .filter(({ value }) => !finding.summary.includes(value))
    .slice(0, facts === "all" ? MOST_FACTS : FEW_FACTS);
}

const namesOf = (findings: FindingView[]): string =>
  [...new Set(findings.map(({ name }) => name))].slice(0, MOST_NAMES).join(", ");

function briefsOf(findings: FindingView[], detail: Detail, width: number): Line[] {
  const rest = findings.slice(detail.findings);
  return [
    ...findings
      .slice(0, detail.findings)
      .flatMap((finding) => [
        ...nameLines(finding.name, [finding.type], width).slice(0, detail.rows > 2 ? undefined : 1),
        ...abridged(withShortCallers(finding.summary), width, detail.rows),
        ...factLines(factsOf(finding, detail), width, "faint"),
      ]),
    ...(rest.length > 0
      ? abridged(`and ${rest.length} more: ${namesOf(rest)}`, width, detail.rows > 1 ? 2 : 1)
      : []),
  ];
}

function asideLines({ cascades, gaps }: View, width: number): Line[] {
  const echoes = `only as a result: ${namesOf(cascades)}`;
  const count = gaps.length > 1 ? `${plural(gaps.length, "gap")}. ` : "";
  return [
    ...labelled("Also failed", cascades.length > 0 ? abridged(echoes, width, 1, "faint") : []),
    ...labelled("Not known", gaps[0] ? abridged(count + gaps[0].text, width, 1, "faint") : []),
  ];
}

function linesAt(view: View, detail: Detail, width: number): Line[] {
  const { startedBy, heldBy, waitingOn, leftovers, cautions } = view;
  const both = heldBy.filter(({ alsoStarted }) => alsoStarted);
  const stillHolding = `${namesOf(both)}, which still ${both.length > 1 ? "hold" : "holds"} it`;
  const cautioning = cautions.flatMap((text) => abridged(text, width, Math.max(1, detail.rows)));
  const started = labelled("Started by", [
    ...briefsOf(startedBy, detail, width),
    ...(both.length > 0 ? abridged(stillHolding, width, 1) : []),
  ]);
  const held = labelled("Held by", briefsOf(heldBy, detail, width));
  const blocks = [
    ...(startedBy.length > 0 ? [started, held] : [[...started, ...held]]),
    labelled("Waiting on", briefsOf(waitingOn, detail, width)),
    labelled("Left behind", briefsOf(leftovers, { ...detail, ...(heldBy.length > 0 && NAMES_ONLY) }, width)),
    labelled("Caution", cautioning, "warn"),
    detail.asides ? asideLines(view, width) : [],
  ];
  return detail.roomy ? stacked(...blocks) : blocks.flat();
}

/** `starved`: what a finding means had to be cut short. */
export function briefIn(view: View, width: number, height: number): { lines: Line[]; starved: boolean } {
  let detail = FULLEST;
  let lines = linesAt(view, detail, width - LABEL);
  for (const economy of ECONOMIES) {
    if (lines.length <= height) break;
    detail = { ...detail, ...economy };
    lines = linesAt(view, detail, width - LABEL);
  }
  return { lines, starved: detail.rows < FULLEST.rows };
}
