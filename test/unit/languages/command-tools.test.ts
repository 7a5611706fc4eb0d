import { realpathSync } from "node:fs";
import { join, relative } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { toolsOf } from "../../../src/languages/commands/toolchain.js";
import { thisHost } from "../../../src/sandbox/host.js";
import { folder, isLinux } from "../../support/files.js";

afterEach(() => vi.unstubAllEnvs());

test.skipIf(!isLinux).each([
  ["bin/tool", ["lib/a", "share/a"], ["bin/tool"]],
  ["Downloads/tool", ["Downloads/grades.csv"], ["Downloads/tool"]],
  [".local/bin/tool", [".local/lib/a", ".local/share/keyrings/a"], [".local/bin", ".local/lib"]],
  [".cargo/bin/tool", [".cargo/credentials.toml"], [".cargo/bin"]],
  ["course/bin/tool", ["course/src/solution.go"], ["course/bin"]],
  ["sdk/go/bin/tool", ["sdk/go/pkg/tool/a", "sdk/go/src/a"], ["sdk/go/bin", "sdk/go/pkg", "sdk/go/src"]],
])("of a home directory with %s, programs see only what the tool needs", async (tool, others, shown) => {
  const home = realpathSync(folder(Object.fromEntries([tool, ...others].map((path) => [path, ""]))));
  vi.stubEnv("HOME", home);
  const host = { ...thisHost, isExecutable: (path) => path === join(home, tool) };
  const { run } = await toolsOf({ name: "x", files: [], run: [join(home, tool)] }, host);
  expect(run.paths.map((path) => relative(home, path)).sort()).toEqual(shown);
});
