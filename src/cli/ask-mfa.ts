import { createInterface } from "node:readline";
import { cleanText } from "../evidence/text.ts";

/** Several profiles may each need a code, and there is one keyboard. */
let asking: Promise<unknown> = Promise.resolve();

async function ask(serial: string): Promise<string> {
  const prompt = `MFA code for ${cleanText(serial)}: `;
  const lines = createInterface({ input: process.stdin, output: process.stderr, prompt });
  try {
    lines.prompt();
    for await (const line of lines) {
      const code = line.replace(/\s/g, "");
      if (/^\d{6}$/.test(code)) return code;
      process.stderr.write("The code has six digits.\n");
      lines.prompt();
    }
    process.stderr.write("\n");
    throw new Error("No MFA code was given.");
  } finally {
    lines.close();
  }
}

/** Asks on standard error, so that results can still be piped. Undefined where there is nobody to ask. */
export function terminalMfa(): ((serial: string) => Promise<string>) | undefined {
  if (!process.stdin.isTTY) return undefined;
  return (serial) => {
    const code = asking.then(() => ask(serial));
    asking = code.catch(() => {});
    return code;
  };
}
