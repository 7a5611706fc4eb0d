import cliProgress from "cli-progress";

/** Shows progress on standard error: a bar at a terminal, and a line for each tenth in a log. */
export function progressDisplay(
  doing = "Grading",
  did = "Graded",
): { update(done: number, total: number): void; stop(): void } {
  const format = `${doing} {bar} {value} of {total}`;
  const bar = new cliProgress.SingleBar(
    { format, barsize: 30, clearOnComplete: true, linewrap: true },
    cliProgress.Presets.shades_classic,
  );
  return {
    update(done, total) {
      const tenth = (count: number): number => Math.floor((10 * count) / total);
      if (!process.stderr.isTTY && done > 0 && tenth(done) > tenth(done - 1))
        process.stderr.write(`${did} ${done} of ${total}\n`);
      if (done === 0) bar.start(total, 0);
      else bar.update(done);
    },
    stop: () => bar.stop(),
  };
}
