// The findings as the first screen tells them: as fully as its rows allow.
import { plural } from "../../report/session-view.ts";
import { particularsOf } from "../../report/text-findings.ts";
import type { Fact, FindingView, View } from "../../report/types.ts";
import { abridged, hanging, type Line, padded, span, stacked, type Tone } from "../lines.ts";
import { nameLines } from "./parts.ts";

interface Detail {
  /** For each heading. */
  findings: number;
  /** For each summary, caution and fact. */
  rows: number;
  facts: "all" | "key" | "none";
  /** Empty rows between the headings, and the lines on cascades and gaps. */
  roomy: boolean;
}

const DETAILS: readonly Detail[] = [
  { findings: 6, rows: 9, facts: "all", roomy: true },
  { findings: 6, rows: 9, facts: "key", roomy: true },
  { findings: 3, rows: 4, facts: "key", roomy: true },
  { findings: 3, rows: 4, facts: "key", roomy: false },
  { findings: 3, rows: 4, facts: "none", roomy: false },
  { findings: 2, rows: 3, facts: "none", roomy: false },
  { findings: 1, rows: 3, facts: "none", roomy: false },
  { findings: 1, rows: 2, facts: "none", roomy: false },
  { findings: 1, rows: 1, facts: "none", roomy: false },
  { findings: 1, rows: 0, facts: "none", roomy: false },
];

const LABEL = 13;

const labelled = (label: string, lines: Line[], tone: Tone = "faint"): Line[] =>
  hanging([span(padded(`  ${label} `, LABEL + 1), tone)], lines);

function factsOf(finding: FindingView, { facts }: Detail): Fact[] {
  if (facts === "all") return particularsOf(finding);
  const seen = finding.observations.map(({ headline }) => ({ label: "Seen", value: headline }));
  const team = particularsOf(finding).filter(({ label }) => label === "Team");
  return facts === "key" ? [...finding.facts, ...seen, ...team] : [];
}

function briefOf(finding: FindingView, detail: Detail, width: number): Line[] {
  return [
    ...nameLines(finding.name, [finding.type], width).slice(0, detail.rows > 1 ? undefined : 1),
    ...abridged(finding.summary, width, detail.rows),
    ...factsOf(finding, detail).flatMap(({ label, value }) =>
      abridged(`${label}: ${value}`, width, detail.rows, "faint"),
    ),
  ];
}

function briefsOf(findings: FindingView[], detail: Detail, width: number): Line[] {
  const rest = findings.slice(detail.findings).map(({ name }) => name);
  return [
    ...findings.slice(0, detail.findings).flatMap((finding) => briefOf(finding, detail, width)),
    ...(rest.length > 0
      ? abridged(`and ${rest.length} more: ${rest.slice(0, 20).join(", ")}`, width, 1)
      : []),
  ];
}

function linesAt(view: View, detail: Detail, fullWidth: number): Line[] {
  const width = fullWidth - LABEL - 1;
  const { startedBy, heldBy, waitingOn, leftovers, cautions, gaps, cascadeLine } = view;
  const both = heldBy.filter(({ alsoStarted }) => alsoStarted).map(({ name }) => name);
  const alsoStarted =
    both.length > 0
      ? `${both.slice(0, 20).join(", ")}, which still ${both.length > 1 ? "hold" : "holds"} it`
      : null;
  const aside = (text: string | null | undefined): Line[] =>
    text && detail.rows > 2 ? abridged(text, width, detail.facts === "all" ? 3 : 1, "faint") : [];
  const blocks = [
    labelled("Started by", [
      ...briefsOf(startedBy, detail, width),
      ...(alsoStarted ? abridged(alsoStarted, width, 1) : []),
    ]),
    labelled("Held by", briefsOf(heldBy, detail, width)),
    labelled("Waiting on", briefsOf(waitingOn, detail, width)),
    labelled(
      "Left behind",
      briefsOf(
        leftovers,
        heldBy.length > 0 ? { ...detail, findings: 1, rows: 0, facts: "none" } : detail,
        width,
      ),
    ),
    labelled(
      "Caution",
      cautions.flatMap((text) => abridged(text, width, Math.max(1, detail.rows))),
      "warn",
    ),
    [
      ...labelled("Also failed", aside(cascadeLine)),
      ...labelled(
        "Not known",
        aside(gaps.length > 1 ? `${plural(gaps.length, "gap")}. ${gaps[0]?.text}` : gaps[0]?.text),
      ),
    ],
  ];
  return detail.roomy ? stacked(...blocks) : blocks.flat();
}

export function briefLines(view: View, width: number, height: number): Line[] {
  let lines: Line[] = [];
  for (const detail of DETAILS) {
    lines = linesAt(view, detail, width);
    if (lines.length <= height) break;
  }
  return lines;
}
