import type { Assessment, Effect } from "../../actions/types.ts";
import { withLeftoverAdvice } from "../../diagnose/leftovers.ts";
import { incidentStart } from "../../diagnose/timeline.ts";
import type { Finding } from "../../diagnose/types.ts";
import { resourceKey } from "../../evidence/ids.ts";
import type { Evidence } from "../../evidence/types.ts";
import { groupedBy } from "../wording.ts";
import type { RecordedStep } from "./record.ts";

/** A finding, with the reading that it came from. */
export interface Sighted {
  finding: Finding;
  evidence: Evidence;
}

const keyOf = ({ resource, physicalId }: Finding | Effect): string =>
  `${resourceKey(resource)} ${physicalId}`;

/** What a preview said would stay, as a finding. Events do not show a snapshot, or the inside of a kept stack. */
function asPreviewed(effect: Effect, evidence: Evidence): Finding {
  const { resource, stackName, type, physicalId, ownership, fate, note } = effect;
  const kept = fate === "kept";
  const bare: Finding = {
    ...{ role: "leftover", resource, stackName, own: false, type, physicalId, ownership },
    ...{ status: kept ? "DELETE_SKIPPED" : "DELETE_COMPLETE", phase: "delete", phaseCertain: true },
    ...{ since: null, at: null, reason: null, cause: "unknown", innerCause: null, rule: null, actor: null },
    summary: "It was deleted after a final snapshot. The snapshot remains, and goes on billing.",
    ...{ evidence: [], wait: null, observations: [], notes: [] },
    remedy: { outlook: "unknown", steps: [], prevention: [] },
  };
  if (!kept) return bare;
  const advised = withLeftoverAdvice(bare, evidence);
  return {
    ...advised,
    summary: `The preview showed it as kept${note ? ` (${note.replace(/\.$/, "")})` : ""}, and the delete succeeded.`,
  };
}

/** What the last reading of each incident shows, and what successful deletes were known to leave besides. */
export function leftBehind(readings: Assessment[], steps: RecordedStep[]): Sighted[] {
  const left = new Map<string, Sighted>();
  for (const { intent, closing } of steps) {
    const isDelete = intent.change.kind === "call" && intent.change.request.api === "DeleteStack";
    for (const effect of isDelete && closing?.result === "succeeded" ? intent.effects : []) {
      const evidence = readings.findLast(
        (reading) => reading.evidence.stacks[effect.resource.stack],
      )?.evidence;
      const stays = effect.fate === "snapshotted" || (effect.fate === "kept" && effect.physicalId !== null);
      if (evidence && stays) left.set(keyOf(effect), { finding: asPreviewed(effect, evidence), evidence });
      else if (effect.fate === "destroyed") left.delete(keyOf(effect));
    }
  }
  const incidents = groupedBy(readings, ({ evidence }) => incidentStart(evidence) ?? "");
  for (const { diagnosis, evidence } of incidents.flatMap((incident) => incident.slice(-1))) {
    for (const finding of diagnosis.findings) {
      if (finding.role === "leftover") left.set(keyOf(finding), { finding, evidence });
    }
  }
  return [...left.values()];
}
