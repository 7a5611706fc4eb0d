// The benchmark's assignment (print a grid's row sums, then the grid upside down) and its classes.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const caseCount = 60;

/** Returns the size of all its expected output. */
export function writeAssignment(folder, count = caseCount) {
  let bytes = 0;
  let state = 1;
  const random = (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
  for (let index = 0; index < count; index++) {
    const [height, width] = [1 + random(8), 1 + random(8)];
    const rows = Array.from({ length: height }, () => Array.from({ length: width }, () => random(100)));
    const lines = rows.map((row) => row.join(" "));
    const sums = rows.map((row) => row.reduce((sum, cell) => sum + cell, 0));
    const place = join(folder, "cases", `t${index}`);
    mkdirSync(place, { recursive: true });
    writeFileSync(join(place, "stdin.txt"), `${height} ${width}\n${lines.join("\n")}\n`);
    const expected = `${sums.join(" ")}\n${lines.toReversed().join("\n")}\n`;
    writeFileSync(join(place, "stdout.txt"), expected);
    bytes += expected.length;
  }
  writeFileSync(join(folder, "assignment.yaml"), "format: 1\nsolution: solution.py\n");
  writeFileSync(join(folder, "solution.py"), programs.python("grid", 0)[1]);
  return bytes;
}

/** Each is distinct, through its variable's name. A wrong one leaves the first column out of its sums. */
const programs = {
  python: (name, first) => [
    "main.py",
    `height, width = map(int, input().split())
${name} = [list(map(int, input().split())) for _ in range(height)]
print(*[sum(row[${first}:]) for row in ${name}])
for row in reversed(${name}):
    print(*row)
`,
  ],
  java: (name, first) => [
    "Main.java",
    `import java.util.Scanner;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int height = in.nextInt(), width = in.nextInt();
        int[][] ${name} = new int[height][width];
        for (int[] row : ${name}) {
            int sum = 0;
            for (int x = 0; x < width; x++) row[x] = in.nextInt();
            for (int x = ${first}; x < width; x++) sum += row[x];
            System.out.print(sum + " ");
        }
        System.out.println();
        for (int y = height - 1; y >= 0; y--) {
            for (int cell : ${name}[y]) System.out.print(cell + " ");
            System.out.println();
        }
    }
}
`,
  ],
  javascript: (name, first) => [
    "main.js",
    `const lines = [];
const input = require("readline").createInterface({ input: process.stdin });
input.on("line", (line) => lines.push(line.split(" ").map(Number)));
input.on("close", () => {
  const ${name} = lines.slice(1);
  console.log(${name}.map((row) => row.slice(${first}).reduce((sum, cell) => sum + cell, 0)).join(" "));
  for (const row of ${name}.reverse()) console.log(row.join(" "));
});
`,
  ],
  cpp: (name, first) => [
    "main.cpp",
    `#include <iostream>
#include <vector>
int main() {
    int height, width;
    std::cin >> height >> width;
    std::vector<std::vector<int>> ${name}(height, std::vector<int>(width));
    for (auto& row : ${name}) {
        int sum = 0;
        for (int& cell : row) std::cin >> cell;
        for (int x = ${first}; x < width; x++) sum += row[x];
        std::cout << sum << " ";
    }
    std::cout << std::endl;
    for (int y = height - 1; y >= 0; y--) {
        for (int cell : ${name}[y]) std::cout << cell << " ";
        std::cout << std::endl;
    }
}
`,
  ],
};

export function writeClass(folder, language, count, wrongEvery = 0) {
  for (let index = 0; index < count; index++) {
    const [file, text] = programs[language](`grid${index}`, wrongEvery && index % wrongEvery === 0 ? 1 : 0);
    mkdirSync(join(folder, `s${index}`), { recursive: true });
    writeFileSync(join(folder, `s${index}`, file), text);
  }
  return folder;
}
