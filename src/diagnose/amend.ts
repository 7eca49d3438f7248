import type { Citation, Finding } from "./types.ts";

/** The finding with one more sentence and its evidence. A summary that quotes AWS may lack its full stop. */
export function amended(finding: Finding, sentence: string, ...citations: Citation[]): Finding {
  const stop = /[.!?…]["')]?$/.test(finding.summary) ? "" : ".";
  return {
    ...finding,
    summary: `${finding.summary}${stop} ${sentence}`,
    evidence: [...finding.evidence, ...citations],
  };
}
