import { expect } from "vitest";
import { diagnosisText } from "../../src/report/text.ts";
import { findScenario } from "../../src/sandbox/index.ts";
import { assessed, sandboxFor } from "../support/live.ts";

/** An assessment, with the ways in which a test reads it. */
export function reading(assessment) {
  const { findings } = assessment.diagnosis;
  const inRole = (role) => findings.filter((finding) => finding.role === role);
  return {
    ...assessment,
    ...assessment.diagnosis,
    names: (role) => inRole(role).map(({ resource }) => resource.logicalId),
    only(role) {
      expect(inRole(role)).toHaveLength(1);
      return inRole(role)[0];
    },
    option: (id) => assessment.options.find((option) => option.id === id),
    recommended: assessment.options.find(({ recommended }) => recommended),
    /** What the operator reads, unwrapped. */
    printed: diagnosisText(assessment, { width: 100, colour: false }).replace(/\s+/g, " "),
  };
}

/** Starts a scenario and diagnoses its stack through the real SDK. */
export async function incident(scenario, { prepare = () => {}, ...options } = {}) {
  const sandbox = await sandboxFor(scenario);
  prepare(sandbox);
  const { stackName } = typeof scenario === "string" ? findScenario(scenario) : scenario;
  const arn = sandbox.world.stack(stackName).id;
  const again = async (changes = {}) => reading(await assessed(sandbox, arn, { ...options, ...changes }));
  const lookups = () => sandbox.requests.filter(({ action }) => action === "LookupEvents");
  return { ...(await again()), sandbox, world: sandbox.world, arn, again, lookups };
}

export const scenarioOf = (build, region = "us-east-1") => ({
  id: "case",
  title: "",
  story: "",
  stackName: "app",
  region,
  build,
});

export const trailOf = (finding) =>
  finding.evidence.flatMap(({ source, text }) => (source === "cloudtrail" ? text : [])).join("\n");

export const adviceOf = ({ remedy }) =>
  [...remedy.steps.map(({ text }) => text), ...remedy.prevention].join("\n");

export const commandsOf = ({ remedy }) =>
  remedy.steps.flatMap(({ commands }) => commands.map((argv) => argv.join(" ")));
