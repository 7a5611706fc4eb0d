import type { GradeOptions } from "../../pipeline/options.js";
import { startWorker } from "../../pipeline/queue/worker.js";
import { complain, exitStatus } from "../output.js";

export default async function worker(flags: GradeOptions & { queue: string }): Promise<number> {
  if (flags.sandbox === "none")
    complain("Warning: programs run unconfined, and can reach Redis and read its password.");
  await startWorker(flags.queue, flags, complain);
  return exitStatus.done;
}
