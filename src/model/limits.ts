/** What one run may use. */
export interface Limits {
  cpuSeconds: number;
  /** How long it may neither compute nor ask for input. Time spent waiting for a busy machine does not count. */
  wallSeconds: number;
  memoryMb: number;
  /** Standard output and standard error together. */
  outputMb: number;
  filesMb: number;
  /** Processes and threads. */
  processes: number;
}

export const defaultLimits: Limits = {
  cpuSeconds: 2,
  wallSeconds: 4,
  memoryMb: 512,
  outputMb: 1,
  filesMb: 16,
  processes: 64,
};

export const megabyte = 1024 * 1024;
