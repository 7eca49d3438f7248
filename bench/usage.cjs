// Loaded into every measured process, which then reports its own peak memory and CPU time.
process.on("exit", () =>
  require("node:fs").writeFileSync(process.env.BENCH_USAGE, JSON.stringify(process.resourceUsage())),
);
