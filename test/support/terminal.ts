import { PassThrough, Writable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import xterm from "@xterm/headless";
import { runAssistant } from "../../src/ui/assistant.tsx";

export const [ENTER, ESC, TAB, UP, DOWN, RIGHT, END] = [
  "\r",
  "\x1b",
  "\t",
  "\x1b[A",
  "\x1b[B",
  "\x1b[C",
  "\x1b[F",
];
export const CTRL_C = "\x03";
export const pasted = (text) => `\x1b[200~${text}\x1b[201~`;

const PATIENCE_MS = 12_000;

/** Runs the assistant in a terminal emulator: keys go in, and the screen is read as a person would see it. */
export function inTerminal(source, { columns = 80, rows = 24, colour = false, demo = false } = {}) {
  const terminal = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true, convertEol: true });
  const stdin = Object.assign(new PassThrough(), {
    isTTY: true,
    isRaw: false,
    setRawMode: (raw) => Object.assign(stdin, { isRaw: raw }),
  });
  const stdout = Object.assign(
    new Writable({
      write(chunk, _encoding, done) {
        stdout.emit("written", String(chunk));
        terminal.write(chunk, done);
      },
    }),
    { isTTY: true, columns, rows },
  );
  let interrupt: (reason: unknown) => void;
  const interrupted = new Promise((resolve) => {
    interrupt = resolve;
  });
  const finished = runAssistant(source, { stdin, stdout, colour, demo, interrupted });

  function screen() {
    const { active } = terminal.buffer;
    return Array.from({ length: active.length }, (_, row) =>
      active.getLine(row).translateToString().trimEnd(),
    ).join("\n");
  }

  /** The screen as one line, for sentences that wrap and commands that continue. */
  const text = () => screen().replaceAll("\\\n", "").replace(/\s+/g, " ");

  async function until(condition, what = String(condition)) {
    const deadline = Date.now() + PATIENCE_MS;
    while (
      stdout.writableLength > 0 ||
      !stdin.isRaw !== (terminal.buffer.active.type === "normal") ||
      !condition()
    ) {
      if (Date.now() > deadline) throw new Error(`Waited in vain for ${what}. The screen:\n${screen()}`);
      await setTimeout(5);
    }
  }

  const shows = (wanted) => (typeof wanted === "string" ? text().includes(wanted) : wanted.test(text()));
  const sees = (wanted) => until(() => shows(wanted), String(wanted));

  return {
    terminal,
    stdin,
    stdout,
    finished,
    interrupt,
    screen,
    text,
    until,
    shows,
    sees,
    /** Sends the keys as one chunk, and waits for what they should bring up. */
    async press(keys, wanted) {
      stdin.write(keys);
      if (wanted) await sees(wanted);
    },
    resize(width, height) {
      terminal.resize(width, height);
      Object.assign(stdout, { columns: width, rows: height }).emit("resize");
    },
  };
}
