export { AwsError } from "./model/errors.ts";
export { ACCOUNT, person } from "./model/identities.ts";
export {
  cancelUpdateStack,
  continueUpdateRollback,
  createStack,
  deleteStack,
  rollbackStack,
  updateStack,
} from "./model/operations.ts";
export { days, minutes, seconds } from "./model/time.ts";
export { findScenario, SCENARIOS } from "./scenarios/index.ts";
export { getAtt, nested, ref } from "./scenarios/kit.ts";
export { largeScenario } from "./scenarios/large.ts";
export type { Scenario } from "./scenarios/scenario.ts";
export { type Sandbox, type SandboxOptions, startSandbox } from "./start.ts";
