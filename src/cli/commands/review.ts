import { spawn } from "node:child_process";
import { join } from "node:path";
import { markerIn } from "../../7-publish/decision-files.js";
import { journalFileOf } from "../../7-publish/lost-decisions.js";
import { outputFolderAt } from "../../7-publish/output-folder.js";
import { serveReview } from "../../review/server/serve.js";
import { complain, exitStatus, say } from "../output.js";
import { beforeExiting } from "../signals.js";

const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer" };

function openInBrowser(address: string): void {
  spawn(openers[process.platform] ?? "xdg-open", [address], { stdio: "ignore", detached: true })
    .on("error", () => complain("No browser could be started. Open the address yourself."))
    .unref();
}

export default async function review(
  folder: string,
  flags: { port?: number; open: boolean; marker?: string },
): Promise<number> {
  const out = outputFolderAt(folder);
  const marker = markerIn(out, flags.marker);
  const server = await serveReview(out, flags.port ?? 0, complain, marker);
  beforeExiting(() => {
    complain(
      marker
        ? `\nStopping. Your decisions are in ${join(out, journalFileOf(marker))}. The reports get them at the next grade or term.`
        : "\nStopping. Your decisions are saved, and the reports are being brought up to date.",
    );
    return server.close();
  });
  say(server.address);
  complain(
    "Open that address, and keep it to yourself. Each decision is saved as you make it. Ctrl+C stops the server.",
  );
  if (flags.open) openInBrowser(server.ticket);
  return exitStatus.done;
}
