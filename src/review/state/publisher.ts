import { Worker } from "node:worker_threads";
import { messageOf } from "../../model/errors.js";
import { installed } from "../../model/installation.js";
import type { Desk } from "./desk.js";
import type { News } from "./report-thread.js";

const idleMilliseconds = 2000;

/** Has the folder's reports brought up to date when the instructor pauses. The journal alone is what keeps a decision. */
export class Publisher {
  private timer?: NodeJS.Timeout;
  private thread?: Worker;
  private writing: Promise<void> = Promise.resolve();
  private onDone = (): void => {};

  constructor(
    private readonly desk: Desk,
    private readonly notify: (message: string) => void,
  ) {
    desk.onChange = () => this.schedule();
    this.schedule();
  }

  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.writing = this.writing.then(
      () =>
        new Promise((resolve) => {
          this.onDone = resolve;
          this.thread ??= this.startThread();
          this.thread.postMessage("write");
        }),
    );
    return this.writing;
  }

  private schedule(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), idleMilliseconds);
  }

  private startThread(): Worker {
    return new Worker(installed("dist", "review", "report-thread.js"), { workerData: this.desk.out })
      .on("message", ({ notice, rewrite, isDone }: News) => {
        if (notice) this.notify(notice);
        if (rewrite) this.desk.noteRewrite(rewrite);
        if (isDone) this.onDone();
      })
      .on("error", (error) => {
        this.notify(`Your decisions are saved, but the reports are behind: ${messageOf(error)}`);
        this.thread = undefined;
        this.onDone();
      });
  }
}
