import { expect, onTestFinished, test } from "vitest";
import { bundle } from "../support/cli.ts";
import { CTRL_C } from "../support/emulator.ts";
import { freshState, sandboxFor } from "../support/live.ts";
import { processInTerminal } from "../support/process-terminal.ts";

async function opened(stack, env = {}) {
  const sandbox = await sandboxFor("delete-in-waves");
  const ui = processInTerminal(bundle(), [stack], {
    env: { ...sandbox.env, HOME: freshState(), UNSTICK_STATE_DIR: freshState(), CI: "true", ...env },
  });
  onTestFinished(() => void ui.child.kill());
  return { ui, sandbox };
}

const isRestored = ({ terminal }) =>
  terminal.buffer.active.type === "normal" && !terminal.modes.bracketedPasteMode;

test.each([
  ["SIGTERM", 143],
  ["SIGHUP", 129],
])("%s during a step restores the terminal, and says that the operation goes on", async (signal, code) => {
  const { ui, sandbox } = await opened("staging-network");
  await ui.settledOn("Diagnosis");
  sandbox.world.pause();
  await ui.open(/Retry/);
  await ui.press("staging-network\r", /DELETE_IN_PROGRESS \d:\d\d elapsed/);
  ui.child.kill(signal);
  expect(await ui.exitCode).toBe(code);
  await ui.sees(/not stop the operation.*aws cloudformation delete-stack/);
  expect(isRestored(ui)).toBe(true);
  expect(sandbox.writes).toHaveLength(1);
});

test("NO_COLOR draws no styles, and Ctrl-C quits even in a burst of keys", async () => {
  const { ui } = await opened("staging-network", { NO_COLOR: "1" });
  let output = "";
  ui.child.stdout.on("data", (chunk) => (output += chunk));
  await ui.settledOn("Diagnosis");
  await ui.press(`jj${CTRL_C}`, "unstick changed nothing");
  expect(await ui.exitCode).toBe(0);
  expect(output.split("\x1b").filter((sequence) => /^\[[\d;]+m/.test(sequence))).toEqual([]);
  expect(isRestored(ui)).toBe(true);
});
