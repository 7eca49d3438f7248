export { AwsError } from "./model/errors.ts";
export { ACCOUNT, type Actor, OPERATOR, PIPELINE, person } from "./model/identities.ts";
export {
  cancelUpdateStack,
  continueUpdateRollback,
  createStack,
  deleteStack,
  rollbackStack,
  updateStack,
} from "./model/operations.ts";
export type { ApiCall, ApiFailure, Outcome, ResourceSpec, StackSpec } from "./model/spec.ts";
export type { Resource, Stack } from "./model/stack.ts";
export { days, hours, minutes, seconds } from "./model/time.ts";
export type { Touched, World } from "./model/world.ts";
export { findScenario, SCENARIOS } from "./scenarios/index.ts";
export { getAtt, nested, ref } from "./scenarios/kit.ts";
export { largeScenario } from "./scenarios/large.ts";
export type { Scenario } from "./scenarios/scenario.ts";
export { type Sandbox, type SandboxOptions, startSandbox } from "./start.ts";
export { FAULT_KINDS, type Fault, type FaultKind, type LoggedRequest } from "./wire/faults.ts";
