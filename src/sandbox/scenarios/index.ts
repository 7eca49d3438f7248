import {
  adoptedGateway,
  adoptedGatewayDenied,
  adoptedGatewayExpired,
  adoptedGatewayFlat,
  adoptedVpnGateway,
} from "./adopted-gateway.ts";
import { deletedByHand, misspeltSkip, routeDeletedByHand } from "./changed-by-hand.ts";
import { deleteInWaves, rollbackFailed, terminationProtection } from "./failed-deletes.ts";
import { fullBucket } from "./full-bucket.ts";
import { cleanupOrphan, oldFailures } from "./healthy.ts";
import type { Scenario } from "./scenario.ts";

/** In the order that the demo offers them. */
export const SCENARIOS: Scenario[] = [
  adoptedGateway,
  deletedByHand,
  fullBucket,
  rollbackFailed,
  deleteInWaves,
  terminationProtection,
  cleanupOrphan,
  adoptedGatewayDenied,
  adoptedGatewayExpired,
  adoptedGatewayFlat,
  adoptedVpnGateway,
  routeDeletedByHand,
  misspeltSkip,
  oldFailures,
];

export function findScenario(id: string): Scenario {
  const scenario = SCENARIOS.find((each) => each.id === id);
  if (!scenario) throw new Error(`The sandbox has no scenario "${id}".`);
  return scenario;
}
