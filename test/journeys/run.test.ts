import { expect, test } from "vitest";
import { gridgrade } from "../support/command-line.js";
import { folder } from "../support/files.js";

test("run plays each reference in the current directory", async () => {
  const scan = await gridgrade(["run", "grid-scan"], {
    cwd: folder({ "g.txt": "abc\r\ndef\r\n\r\n" }),
    input: "g.txt\nN 1 0 2\n",
  });
  expect(scan.stdout).toBe("eb\n\na.c\nd.f\n");
  const exam = await gridgrade(["run", "grid-exam"], {
    cwd: folder({ "test.txt": "2 1\nK 1 0\n" }),
    input: "1\n1 0\nq\n",
  });
  expect(exam.stdout).toMatch(/^Initial Print:\n- K\n.*K is at spot 1 0/s);
  expect((await gridgrade(["run", "daisies"], { input: "g\n10\n1\n2\nm\nq\n" })).stdout).toMatch(
    /out of bounds.*Daisies at \(1,2\).*Most Daisies/s,
  );
});
