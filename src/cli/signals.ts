let lastWork: (() => Promise<void>) | undefined;

/** Work to finish at the first signal. A second signal does not wait for it. */
export function beforeExiting(work: () => Promise<void>): void {
  lastWork = work;
}

/** Exiting, rather than dying of the signal, lets the scratch folder and the lock be cleared. */
export function exitOnSignals(): void {
  for (const [signal, number] of Object.entries({ SIGHUP: 1, SIGINT: 2, SIGTERM: 15 })) {
    process.on(signal, () => {
      const [work, exit] = [lastWork, (): void => process.exit(128 + number)];
      lastWork = undefined;
      if (work) work().finally(exit);
      else exit();
    });
  }
}
