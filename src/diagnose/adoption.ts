import { usableId } from "../evidence/ids.ts";
import { refsIn, stackOf } from "../evidence/tree.ts";
import type { Evidence } from "../evidence/types.ts";
import { ownershipOf } from "./ownership.ts";
import type { Finding, Remedy } from "./types.ts";

function leaveItAlone(evidence: Evidence, { resource }: Finding): Remedy {
  const vpc = usableId(refsIn(stackOf(evidence, resource.stack), resource.logicalId).VpcId?.[0]);
  const filter = ["--filters", `Name=attachment.vpc-id,Values=${vpc}`];
  const lasting = `Before deploying again, remove ${resource.logicalId} from the template or create it only together with its gateway. Until then give it \`DeletionPolicy: Retain\`.`;
  return {
    outlook: "safeguard",
    steps: [
      {
        purpose: "note",
        text: "Do not unmap addresses or detach the gateway, whatever the error says: that takes the VPC off the network.",
        commands: [],
      },
      {
        purpose: "verify",
        text: "Keep the attachment, and check afterwards that the gateway is still attached.",
        commands: vpc
          ? ["internet", "vpn"].map((kind) => ["ec2", `describe-${kind}-gateways`, ...filter])
          : [],
      },
      { purpose: "note", text: lasting, commands: [] },
    ],
    prevention: [lasting],
  };
}

/** Adds ownership. For what the stack may not own, the error's own advice is the outage, so it is replaced. */
export function withOwnership(finding: Finding, evidence: Evidence): Finding {
  if (finding.own) return finding;
  const { ownership, atRisk, citation } = ownershipOf(evidence, finding.resource);
  const owned = { ...finding, ownership, evidence: [...finding.evidence, ...(citation ? [citation] : [])] };
  if (!atRisk || !finding.status.startsWith("DELETE_") || finding.role === "cascade") return owned;
  const summary =
    ownership === "adopted"
      ? "The gateway was attached before this stack existed; CloudFormation only claimed it. Detaching it would cut off everything else in the VPC."
      : "The gateway may have been attached before this stack existed, and nothing shows otherwise. Detaching it could cut off everything else in the VPC.";
  const state = { leftover: "It was kept, and should stay. ", waiting: `${finding.summary} ` }[
    finding.role as string
  ];
  return { ...owned, summary: `${state ?? ""}${summary}`, remedy: leaveItAlone(evidence, finding) };
}
