import { join } from "node:path";
import { expect, test } from "vitest";
import { codeFingerprint } from "../../../src/assignment/fingerprint.js";
import { template } from "../../support/assignments.js";
import { folder } from "../../support/files.js";

const files = {
  "week/assignment.ts": `import "../common/rules.js";\nimport "tax";\n${template}`,
  "week/prices.csv": "tea,2",
  "common/rules.ts": 'import "./deeper";\nconst table = new URL("rates.txt", import.meta.url);',
  "common/deeper/index.ts": "export const start = 0;",
  "common/rates.txt": "7",
  "common/unused.ts": "",
  "node_modules/tax/package.json": '{ "version": "1.0.0" }',
};
const fingerprintOf = (changes) => codeFingerprint(join(folder({ ...files, ...changes }), "week"));

test.each(Object.keys(files))("a change to %s grades again if the code uses it", (path) => {
  expect(fingerprintOf({ [path]: `${files[path]} ` }) === fingerprintOf({})).toBe(path === "common/unused.ts");
});
