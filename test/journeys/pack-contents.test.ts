import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { doubling } from "../support/assignments.js";
import { gridgrade } from "../support/command-line.js";
import { folder, isLinux } from "../support/files.js";

async function packed(assignment, whom) {
  const pack = join(folder(), "pack");
  const { exitCode, stderr } = await gridgrade(["pack", assignment, "--for", whom, "--out", pack]);
  expect(exitCode, stderr).toBe(0);
  return pack;
}

test("a pack has the licence of each library, and of those inside jiti", async () => {
  const pack = await packed(doubling(), "student");
  const notices = readFileSync(join(pack, "gridgrade/dist/THIRD-PARTY-LICENSES.txt"), "utf8");
  for (const name of ["@babel/core", "@babel/parser", "acorn", "json5", "jiti", "jschardet", "preact", "zod"])
    expect(notices, name).toContain(
      readFileSync(`node_modules/${name}/LICENSE${name === "json5" ? ".md" : ""}`, "utf8").trim(),
    );
  expect(notices).toContain("\n@babel/preset-typescript\n");
});

test.skipIf(!isLinux)("Gradescope's setup.sh fetches a current JUnit 5 and Node, and not Ubuntu's", async () => {
  const tests = folder({
    "TestIt.java":
      "import org.junit.jupiter.api.*;\npublic class TestIt { @Test void test() { Assertions.assertEquals(4, Doubler.of(2)); } }",
  });
  const assignment = join(folder(), "new");
  await gridgrade(["init", assignment, "--from-tests", tests]);
  // Each stand-in only notes how it was called.
  const note = '#!/bin/sh\necho "$(basename "$0") $*" >> "$LOG"\n';
  const sums = ["arm64.tar.gz", "x64.tar.gz", "x64.tar.xz"].map((end) => `echo "0  node-v24.1.0-linux-${end}"\n`);
  const standIns = {
    "apt-get": note,
    tar: `${note}cat > /dev/null`,
    curl: note + sums.join(""),
    node: "#!/bin/sh\nexit 1",
  };
  const tools = folder(standIns);
  for (const name of Object.keys(standIns)) chmodSync(join(tools, name), 0o755);
  const env = { PATH: `${tools}:${process.env.PATH}`, LOG: join(tools, "log") };
  await execa("bash", [join(await packed(assignment, "gradescope"), "setup.sh")], { env });
  const log = readFileSync(env.LOG, "utf8");
  expect(log).toMatch(/^apt-get install (?!.*junit5).*openjdk/m);
  expect(log).toMatch(
    /-o \/usr\/share\/java\/junit-jupiter-api\.jar \S+\/org\/junit\/jupiter\/junit-jupiter-api\/(5\.\d\d\.\d+)\/junit-jupiter-api-\1\.jar$/m,
  );
  expect(log).toMatch(/latest-v24\.x\/node-v24\.1\.0-linux-\w+\.tar\.gz$/m);
});
