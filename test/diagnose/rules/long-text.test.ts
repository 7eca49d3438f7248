import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { classify } from "../../../src/diagnose/classify.ts";

const FILES = readdirSync("src/diagnose/rules", { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".ts"))
  .map((name) => `src/diagnose/rules/${name}`);

test.each([...FILES, "src/diagnose/reason.ts"])("%s has no unbounded gap in a pattern", (file) => {
  expect(readFileSync(file, "utf8").match(/(?:(?<!\\)\.|\\[SWsw])(?:\*|\+(?!=)|\{\d+,\})/g)).toBeNull();
});

test.each(["a", "cannot delete ", "(Service: ", '"', "has ", "Embedded stack ", "https://a?", "_failed ["])(
  "a megabyte of %j is answered, briefly",
  (piece) => {
    const { summary, gaps } = classify({ reason: piece.repeat(1_000_000 / piece.length) });
    expect(gaps).toEqual([]);
    expect(summary.length).toBeLessThan(300);
  },
);
