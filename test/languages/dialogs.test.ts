import { expect, test } from "vitest";
import { grade } from "../support/command-line.js";
import { edited, fixture } from "../support/files.js";
import { fullMarksFor, scoresOf } from "../support/results.js";
import { lacks } from "../support/tools.js";
import { gradeOnFewCases } from "../support/without-hints.js";

test.skipIf(lacks("python3"))("pauses and questions round a fixed input cost nothing in grid-scan", async () => {
  const scan = `import runpy\ndef scan():\n    try:\n        runpy.run_path("walk.txt", run_name="__main__")\n    except SystemExit:\n        pass\n`;
  const endings = {
    begins: 'input("Press Enter to start")\nscan()',
    repeats: 'while True:\n    scan()\n    if input("\\nAnother walk? (y/n) ") == "n":\n        break\nprint("Bye!")',
    confirms: 'scan()\nwhile input("Really quit? yes/no: ") != "yes":\n    pass',
  };
  const files = Object.fromEntries(
    Object.entries(endings).flatMap(([id, text]) => [
      [`${id}/grid_scan.py`, `${scan}${text}\n`],
      [`${id}/walk.txt`, fixture("scan.py")],
    ]),
  );
  expect(scoresOf(await gradeOnFewCases("grid-scan", files))).toEqual(fullMarksFor(files));
});

const exam = `#include <stdio.h>
#include <string.h>
int main(void) {
  char grid[20][20], word[80];
  int width, height, x, y, choice;
  FILE *file = fopen("test.txt", "r");
  fscanf(file, "%d %d", &width, &height);
  memset(grid, '-', sizeof grid);
  while (fscanf(file, "%s %d %d", word, &x, &y) == 3) grid[y][x] = word[0];
  for (choice = 3; choice >= 1 && choice <= 4;) {
    if (choice <= 2) { printf("X: "); scanf("%d", &x); printf("Y: "); scanf("%d", &y); }
    if (choice % 2 == 0) { printf("Value: "); scanf("%s", word); }
    if (choice == 1) printf("(%d,%d) = %c\\n", x, y, grid[y][x]);
    if (choice == 2) grid[y][x] = word[0];
    int count = 0;
    for (y = 0; y < height; y++, printf(choice == 3 ? "|\\n" : ""))
      for (x = 0; x < width; x++) {
        if (choice == 3) printf("|%c", grid[y][x]);
        count += grid[y][x] == word[0];
      }
    if (choice == 4) printf("%d found\\n", count);
    printf("Type any letter to go on: ");
    scanf("%s", word);
    printf("Choice: ");
    if (scanf("%d", &choice) != 1) break;
  }
}`;

test.skipIf(lacks("gcc"))("a dialog is learnt from a program that reads words and not lines", async () => {
  expect(scoresOf(await grade("grid-exam", { "a.c": exam }))).toEqual({ a: 100 });
});

test.skipIf(lacks("gcc") || process.platform !== "linux")(
  "a sleep is not taken for a wait where the launcher cannot tell",
  async () => {
    const sleepy = edited(
      exam,
      "int main(void) {",
      "#include <termios.h>\n#include <unistd.h>\nint main(void) {\n  struct termios keyboard;\n  usleep(60000);",
    );
    expect(scoresOf(await gradeOnFewCases("grid-exam", { "a.c": sleepy }))).toEqual({ a: 100 });
  },
);
