// Preloaded into the bundle. Node cannot open a pseudo-terminal, so pipes stand in for one.
const [columns, rows] = process.env.PRETEND_TTY.split("x").map(Number);
Object.assign(process.stdin, { isTTY: true, setRawMode: () => process.stdin });
Object.assign(process.stdout, { isTTY: true, columns, rows, hasColors: () => true });
