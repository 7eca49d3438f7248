import { expect, test } from "vitest";
import { SCENARIOS } from "../../src/sandbox/index.ts";
import { assistantOn } from "../support/assistant.ts";
import { endWaitsAfterWrites, sandboxFor } from "../support/live.ts";

const AT_REST = /_COMPLETE$/;
const MOST_STEPS = 6;

/** AWS documents no way out of the first, and the only ways out of the others start with a new deployment or an IAM change. */
const BEYOND_THE_KEYBOARD = ["import-rollback-failed"];

const isCall = ({ next }) => next?.kind === "call";
const startOf = (title) =>
  new RegExp(`^${title.slice(0, 45).replace(/[()]/g, "\\$&")}${title.length < 45 ? "( {2}|$)" : ""}`);

test.each(SCENARIOS.map((scenario) => [scenario.id, scenario]))(
  "%s is told on one screen, and freed from the keyboard",
  async (id, scenario) => {
    const sandbox = await sandboxFor(id);
    const { world } = sandbox;
    const stack = world.stack(scenario.stackName);
    const ui = await assistantOn(sandbox, stack.id);
    await ui.settledOn("Diagnosis");
    endWaitsAfterWrites(sandbox);

    const { diagnosis, options } = ui.session.state().assessment;
    const has = (role) => diagnosis.findings.some((finding) => finding.role === role);
    expect(ui.text()).toContain(stack.status);
    expect(ui.shows("Started by")).toBe(has("trigger"));
    expect(ui.shows("Held by")).toBe(has("blocker"));
    expect(ui.text()).not.toMatch(/[↑↓] \d+ more/);
    for (const { title } of options) expect(ui.text()).toContain(title.slice(0, 30));

    let fixed = false;
    const isFree = () => AT_REST.test(stack.status) && stack.status !== "ROLLBACK_COMPLETE";
    for (let step = 0; step < MOST_STEPS && !isFree() && !BEYOND_THE_KEYBOARD.includes(id); step++) {
      const offered = ui.session.state().assessment.options;
      const recommended = offered.find((option) => option.recommended && isCall(option));
      if (!recommended && scenario.fix && !fixed) {
        fixed = true;
        scenario.fix(world);
        await world.settled();
        const before = ui.session.state().assessment.evidence.collectedAt;
        await ui.press("r");
        await ui.until(() => ui.session.state().assessment.evidence.collectedAt > before);
        await ui.until(() => !ui.session.state().enriching && ui.shows(stack.status));
        await ui.settledOn("Diagnosis");
        continue;
      }
      await ui.open(startOf((recommended ?? offered.find(isCall)).title));
      await ui.agree();
      await ui.carryOn();
    }
    expect(isFree()).toBe(!BEYOND_THE_KEYBOARD.includes(id));
    expect(ui.text()).toContain(stack.status);
  },
);
