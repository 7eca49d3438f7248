import { largeScenario, startSandbox } from "../src/sandbox/index.ts";
import { DOWN } from "../test/support/emulator.ts";
import { processInTerminal } from "../test/support/process-terminal.ts";

const PRESSES = 100;

type Terminal = ReturnType<typeof processInTerminal>;

/** From the key leaving the keyboard until the emulator shows its effect. */
function timed(ui: Terminal, key: string, expected: string): Promise<number> {
  const started = performance.now();
  let ms = Number.NaN;
  const watching = ui.terminal.onWriteParsed(() => {
    if (!ui.shows(expected)) return;
    ms = performance.now() - started;
    watching.dispose();
  });
  return ui.press(key, expected).then(() => ms);
}

/** Scrolls and types in the preview of a delete of 2,500 resources, in the built bundle, while CloudTrail still fills in. */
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
    await ui.sees("Ways out");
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
