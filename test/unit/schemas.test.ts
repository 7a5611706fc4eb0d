import { expect, test } from "vitest";
import * as z from "zod";
import { resultsSchema } from "../../src/7-publish/results-schema.js";
import { settingsSchema } from "../../src/assignment/settings-schema.js";
import { courseSchema } from "../../src/course/course-schema.js";

test.each([
  ["assignment", settingsSchema],
  ["course", courseSchema],
  ["results", resultsSchema],
])("the %s schema is up to date (npx vitest -u rewrites it)", async (name, schema) => {
  const json = `${JSON.stringify(z.toJSONSchema(schema, { io: "input", target: "draft-7" }), undefined, 2)}\n`;
  await expect(json).toMatchFileSnapshot(`../../schemas/${name}.schema.json`);
});
