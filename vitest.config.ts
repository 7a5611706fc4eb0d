import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** The longest files start first, or the run would end with one of them alone. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isLong = ({ moduleId }: TestSpecification): number =>
      Number(/(examples|queue|diagnosis)\.test|cold\.slow/.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}

const path = process.env.PATH ?? "";

export default defineConfig(({ mode }) => ({
  resolve: { alias: { gridgrade: fileURLToPath(new URL("src/index.ts", import.meta.url)) } },
  test: {
    include: [mode === "slow" ? "test/**/*.slow.ts" : "test/**/*.test.ts"],
    testTimeout: 240_000,
    hookTimeout: 240_000,
    maxWorkers: 3,
    sequence: { sequencer: LongestFirst },
    // Tests start thousands of processes. Version managers' shims and extra certificates slow every one of them.
    env: {
      PATH: process.platform === "linux" ? `/usr/bin:${path}` : path,
      USERS_OWN_PATH: path,
      NODE_EXTRA_CA_CERTS: "",
    },
  },
}));
