import { spawn } from "node:child_process";
import { inject } from "vitest";

/** The bundle that users get. */
export const bundle = () => inject("bundle");

/** Starts the CLI as a process. A variable set to undefined is removed. */
export function launch(args, { env = {}, input = "" } = {}) {
  const child = spawn(process.execPath, [bundle(), ...args], { env: { ...process.env, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (chunk) => {
      output[name] += chunk;
    });
  }
  child.stdin.on("error", () => {}).end(input);
  const finished = new Promise((done) => child.on("close", (code) => done({ code, ...output })));
  return { child, output, finished };
}

export const unstick = (args, options) => launch(args, options).finished;
