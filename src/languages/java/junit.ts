import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { GraderFault } from "../../model/errors.js";
import type { Framework } from "../../model/start.js";
import { makeReadable } from "../../sandbox/scratch.js";
import { words } from "../syntax.js";
import { testFrameworks } from "../test-frameworks.js";

const systemFolder = "/usr/share/java";

const versions = {
  junit4: {
    runner: "JUnit4Runner",
    mainJar: /^junit(4|-4).*\.jar$|console-standalone/,
    systemJars: words("junit4 hamcrest"),
  },
  junit5: {
    runner: "JUnit5Runner",
    mainJar: /^junit-platform-(launcher|console-standalone)/,
    systemJars: words(`junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons
      junit-platform-engine junit-platform-launcher opentest4j apiguardian-api univocity-parsers`),
  },
};

/** The class that runs a framework's tests, and the jars: the assignment's own if they hold JUnit, or else Debian's. */
export function junitFor(framework: Framework, libraries: string[], tools: string): { runner: string; jars: string[] } {
  const { runner, mainJar, systemJars } = versions[framework === "junit4" ? framework : "junit5"];
  const own = libraries.filter((path) => path.endsWith(".jar"));
  if (own.some((path) => mainJar.test(basename(path))))
    return { runner, jars: own.map((path) => amongTools(path, tools)) };
  const inSystem = (jar: string): string => join(systemFolder, `${jar}.jar`);
  if (!systemJars.every((jar) => existsSync(inSystem(jar)))) {
    throw new GraderFault(
      `${testFrameworks[framework].name} is not installed here. Install the package ${framework}, or name its jars under libraries in assignment.yaml.`,
    );
  }
  // Tests for one version often take their assertions from the other.
  const all = [...new Set([...systemJars, ...versions.junit4.systemJars, ...versions.junit5.systemJars])];
  return { runner, jars: all.map(inSystem).filter((path) => existsSync(path)) };
}

/** The shared compiler sees only the system and our tools. */
function amongTools(jar: string, tools: string): string {
  const folder = join(tools, "java", "jars");
  const copy = join(folder, basename(jar));
  if (existsSync(copy)) return copy;
  mkdirSync(folder, { recursive: true });
  copyFileSync(jar, copy);
  makeReadable(folder);
  return copy;
}
