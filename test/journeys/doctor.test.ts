import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gridgrade } from "../support/command-line.js";
import { folder, isLinux } from "../support/files.js";
import { lacks } from "../support/tools.js";

test.skipIf(!isLinux || lacks("bwrap"))("doctor finds out by trying", async () => {
  const broken = folder({
    setpriv: "#!/bin/sh\necho 'no namespaces here' >&2\nexit 1\n",
    bwrap: "#!/bin/sh\necho 'bwrap: no namespaces here' >&2\nexit 1\n",
  });
  for (const name of ["bwrap", "setpriv"]) chmodSync(join(broken, name), 0o755);
  const { stdout } = await gridgrade(["doctor"], { env: { PATH: broken, JAVA_HOME: "" } });
  expect(stdout.replace(/\s+/g, " ")).toMatch(/Python │ no .*JavaScript │ works .*Sandbox: none.*no namespaces here/);
});
