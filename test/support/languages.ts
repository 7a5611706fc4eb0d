/**
 * The same small programs in each language. `doubler` prints twice its input, and holds a character outside ASCII.
 * `broken` does not build and `crashing` crashes, each at the given line.
 */
export const everyLanguage = [
  {
    id: "python",
    needs: ["python3"],
    file: "a.py",
    doubler: "# coding: cp1252\n# it’s doubled\nprint(2 * int(input()) if len('’') == 1 else 0)\n",
    broken: { text: "n = 1\nif n\n    pass", line: 2 },
    crashing: { text: "n = []\n\nprint(n[3])", line: 3 },
  },
  {
    id: "java",
    needs: ["javac"],
    file: "Main.java",
    doubler:
      "public class Main { public static void main(String[] a) { /* it’s main */ System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }\n",
    broken: {
      file: "src/Main-1.java",
      text: "public class Main {\n  public static void main(String[] a) {\n    int n = 1\n  }\n}",
      line: 3,
    },
    crashing: {
      text: "public class Main {\n  public static void main(String[] a) {\n    System.out.println(a[3]);\n  }\n}",
      line: 3,
    },
  },
  {
    id: "c",
    needs: ["gcc"],
    file: "a.c",
    doubler: '#include <stdio.h>\n// it’s doubled\nint main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n); }\n',
    broken: { text: "int main() {\n  return missing;\n}", line: 2 },
    crashing: { text: "int main() {\n  volatile int *n = 0;\n  *n = 1;\n}", line: 3 },
  },
  {
    id: "cpp",
    needs: ["g++"],
    file: "a.cpp",
    doubler:
      "#include <iostream>\n// it’s doubled\nint main() { int n; std::cin >> n; std::cout << 2 * n << std::endl; }\n",
    broken: { text: "int main() {\n  return missing;\n}", line: 2 },
    crashing: { text: "int main() {\n  volatile int *n = nullptr;\n  *n = 1;\n}", line: 3 },
  },
  {
    id: "javascript",
    needs: [],
    file: "a.js",
    doubler: '// it’s doubled\nconsole.log(2 * Number(require("fs").readFileSync(0, "utf8")));\n',
    broken: { text: "let n = 1;\nlet = = 2;", line: 2 },
    crashing: { text: "const n = [];\n\nconsole.log(n[3][1]);", line: 3 },
  },
  {
    id: "typescript",
    needs: [],
    file: "a.ts",
    doubler:
      'import { readFileSync } from "node:fs";\n// it’s doubled\nconst n: number = Number(readFileSync(0, "utf8"));\nconsole.log(2 * n);\n',
    broken: { text: "const n: number = 1;\nconst = 2;", line: 2 },
    crashing: { text: "const n: number[][] = [];\n\nconsole.log(n[3][1]);", line: 3 },
  },
];
