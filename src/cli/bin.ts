#!/usr/bin/env node
import { Problem } from "../evidence/problem.ts";
import { cleanText } from "../evidence/text.ts";
import { runProgram } from "./program.ts";

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

// A reader that has gone, such as `head`, must not end a step that is being watched.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

function complain(error: unknown): number {
  const next = error instanceof Problem ? error.next : "This is a bug in unstick. Please report it.";
  const cause = error instanceof Error ? error.message : String(error);
  const lines = `unstick: ${cause}\n${next}`.split("\n").map((line) => line.replace(/\S.*/, cleanText));
  process.stderr.write(`${lines.join("\n")}\n`);
  return 1;
}

const flushed = (stream: NodeJS.WriteStream): Promise<unknown> =>
  new Promise((done) => stream.write("", done));

const code = await runProgram(process.argv).catch(complain);
await Promise.all([flushed(process.stdout), flushed(process.stderr)]);
// Reads that nobody waits for any more would otherwise keep the process alive.
process.exit(code);
