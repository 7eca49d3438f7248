import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { emulator } from "./emulator.ts";

const PRELOAD = join(import.meta.dirname, "pretend-tty.cjs");

/** Runs the built `unstick.js` as a process, on an emulated terminal, with no environment but `env`. */
export function processInTerminal(bundle, args, { columns = 80, rows = 24, env = {} } = {}) {
  const child = spawn(process.execPath, ["--require", PRELOAD, bundle, ...args], {
    env: { AWS_EC2_METADATA_DISABLED: "true", FORCE_COLOR: "1", PRETEND_TTY: `${columns}x${rows}`, ...env },
  });
  const ui = emulator({ columns, rows, keyboard: child.stdin });
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => ui.terminal.write(chunk));
  const exitCode = once(child, "close").then(([code]) => code);
  return { ...ui, child, exitCode };
}
