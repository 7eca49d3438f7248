import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CLEANUP_ACTIONS } from "../../src/aws/cleanups/index.ts";
import { PROBE_ACTIONS } from "../../src/aws/probes/index.ts";

function actionsNamedIn(folder) {
  const directory = new URL(`../../src/aws/${folder}/`, import.meta.url);
  const source = readdirSync(directory).map((name) => readFileSync(new URL(name, directory), "utf8"));
  return [...new Set(source.join().match(/(?<=")[a-z0-9]+:[A-Z]\w+(?=")/g))].sort();
}

test("every action that a probe or clean-up calls is declared, so that the policy covers it", () => {
  expect(actionsNamedIn("probes")).toEqual(PROBE_ACTIONS);
  expect(CLEANUP_ACTIONS).toEqual(expect.arrayContaining(actionsNamedIn("cleanups")));
});

test("probes only read", () => {
  expect(PROBE_ACTIONS.filter((action) => !/:(Describe|List|Get|Filter)/.test(action))).toEqual([]);
});
