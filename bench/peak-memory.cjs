// Preloaded into the grader, to report the most memory that its own process held.
process.on("exit", () =>
  require("node:fs").writeFileSync(process.env.PEAK_FILE, String(process.resourceUsage().maxRSS)),
);
