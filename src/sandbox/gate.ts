/** Lets runs go side by side, until one asks to have the machine to itself. */
export class Gate {
  private readonly running = new Set<Promise<unknown>>();
  private closed: Promise<unknown> | undefined;

  async together<T>(run: () => Promise<T>): Promise<T> {
    while (this.closed) await this.closed;
    const result = run();
    const finished = result.catch(() => {});
    this.running.add(finished);
    return result.finally(() => this.running.delete(finished));
  }

  async alone<T>(run: () => Promise<T>): Promise<T> {
    while (this.closed) await this.closed;
    const result = Promise.all(this.running).then(run);
    const reopen = (): void => {
      this.closed = undefined;
    };
    this.closed = result.then(reopen, reopen);
    return result;
  }
}
