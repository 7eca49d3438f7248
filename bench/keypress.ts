import { once } from "node:events";
import { largeScenario, startSandbox } from "../src/sandbox/index.ts";
import { DOWN } from "../test/support/emulator.ts";
import { processInTerminal } from "../test/support/process-terminal.ts";

const PRESSES = 100;

type Terminal = ReturnType<typeof processInTerminal>;

/** From the key leaving the keyboard to the first byte of the frame, which is then checked to be the right one. */
async function timed(ui: Terminal, key: string, expected: string): Promise<number> {
  const started = performance.now();
  ui.child.stdin.write(key);
  await once(ui.child.stdout, "data");
  const ms = performance.now() - started;
  await ui.sees(expected);
  return ms;
}

/** Scrolls and types in the preview of a delete of 2,500 resources, in the built bundle. */
export async function keyPresses(
  bundle: string,
  home: string,
): Promise<{ medianMs: number; worstMs: number }> {
  const sandbox = await startSandbox({
    scenario: largeScenario({ children: 50, resourcesPerChild: 50 }),
    lookupsPerSecond: Number.POSITIVE_INFINITY,
  });
  const ui = processInTerminal(bundle, ["large"], {
    columns: 120,
    rows: 40,
    env: { ...sandbox.env, HOME: home },
  });
  try {
    await ui.settledOn("Diagnosis");
    await ui.open(/Retry the delete/, /2,5\d\d destroyed.*To go ahead/);
    const times: number[] = [];
    for (let press = 1; press <= PRESSES / 2; press++) {
      times.push(await timed(ui, DOWN, `↑ ${press} more`), await timed(ui, "x", `❯ ${"x".repeat(press)}`));
    }
    times.sort((a, b) => a - b);
    return { medianMs: times[PRESSES / 2] ?? Number.NaN, worstMs: Math.max(...times) };
  } finally {
    ui.child.kill();
    await ui.exitCode;
    await sandbox.close();
  }
}
