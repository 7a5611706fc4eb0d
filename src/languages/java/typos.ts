import { words } from "../syntax.js";
import { foreignToBraces, importsOf, type Typos, withoutType } from "../typos.js";

const imports = importsOf(
  {
    "java.util": `Scanner List ArrayList LinkedList Map HashMap TreeMap LinkedHashMap Set HashSet TreeSet LinkedHashSet Arrays
      Collections Comparator Deque ArrayDeque Queue PriorityQueue Stack Iterator Locale Random StringTokenizer Optional
      Objects InputMismatchException`,
    "java.io":
      "File FileReader FileWriter BufferedReader InputStreamReader PrintWriter IOException FileNotFoundException",
    "java.nio.file": "Files Path Paths",
    "java.math": "BigInteger BigDecimal RoundingMode",
    "java.text": "DecimalFormat NumberFormat",
    "java.util.stream": "Collectors IntStream Stream",
  },
  (source, name) => `import ${source}.${name};`,
);

export const typos: Typos = {
  comment: "//",
  keywords:
    words(`public private protected static final class void int long double float char boolean if else for while do
    switch case default break continue return new import package try catch throw throws extends implements this true false null`),
  names: [
    ...imports.keys(),
    ...words(`main String System Math Integer Double Long Character StringBuilder out in print println printf format next nextInt
      nextLine nextDouble nextLong hasNext hasNextInt hasNextLine close parseInt parseDouble valueOf toString length size
      equals equalsIgnoreCase compareTo charAt substring indexOf split trim isEmpty contains containsKey startsWith endsWith
      toUpperCase toLowerCase toCharArray isDigit isLetter append reverse add get set put remove getOrDefault keySet sort
      abs min max pow sqrt round floor ceil readLine MAX_VALUE MIN_VALUE`),
  ],
  unknownName: [/cannot find symbol:? (?:symbol: )?\w+ ([\w$]+)/, /package (\w+) does not exist/, /no (main) method/],
  imports,
  importsAfter: /^\s*(import|package)\b.*/gm,
  foreign: new Map([
    ...foreignToBraces,
    ["bool", "boolean"],
    ["None", "null"],
    ["const", "final"],
    ["length", "size"],
    ["size", "length"],
  ]),
  declarations: ["int", "double", "String"],
  remedies: [
    {
      kind: "declaration",
      error: /variable (\w+) might not have been init/,
      find: /(?<=[\w\]>,]\s+)NAME(?=\s*[;,])/,
      put: ["$& = 0", '$& = ""', "$& = false"],
      where: "file",
    },
    { ...withoutType, error: /variable (\w+) is already defined/ },
    {
      kind: "declaration",
      error: /non-static (?:method|variable) (\w+)/,
      find: /\b[\w<>[\]]+\s+NAME\b(?=\s*[(=;])/,
      put: ["static $&"],
      where: "file",
    },
    {
      kind: "declaration",
      error: /unreported exception/,
      find: /(?<=\bstatic\b[^;=(){}]*\([^;(){}]*\))\s*\{/,
      put: [" throws Exception {"],
      where: "all",
    },
    {
      kind: "declaration",
      error: /final variable (\w+)/,
      find: /\bfinal\s+(?=[^;=]*\bNAME\b)/,
      put: [""],
      where: "file",
    },
    { kind: "type", error: /return type required/, find: /\w+\s*\(/, put: ["void $&", "int $&"] },
    { kind: "type", error: /lossy conversion from double/, find: /\b(int|float)\b(?!\))/, put: ["double"] },
    {
      kind: "type",
      error: /lossy conversion/,
      find: /(?<=\s=\s|return\s)[^;]+/,
      put: ["(int) ($&)", "(char) ($&)", "(float) ($&)"],
    },
    {
      kind: "type",
      error: /String cannot be converted to (int|double)/,
      find: /(?<=\s\+?=\s|return\s)[^;]+/,
      put: ["Integer.parseInt($&)", "Double.parseDouble($&)"],
    },
    {
      kind: "type",
      error: /unexpected return value/,
      find: /\bvoid(?=\s+(?!main)\w+\s*\()/,
      put: ["int", "double", "String", "boolean"],
      where: "file",
    },
    { kind: "call", error: /symbol:? variable (\w+)/, find: /\.NAME\b(?!\s*\()/, put: ["$&()", ".size()"] },
    { kind: "call", error: /symbol:? method (length|size)/, find: /\.NAME\(\)/, put: [".length"] },
    { kind: "call", error: /symbol:? method ([A-Z]\w*)/, find: /\bNAME(?=\s*\()/, put: ["new $&"] },
    { kind: "call", error: /array required/, find: /(\w+)\[([^[\]]+)\]/, put: ["$1.charAt($2)", "$1.get($2)"] },
    { kind: "call", error: /symbol:? method (\w+)/, find: /(?<![\w.])NAME(?=\()/, put: ["Math.$&", "System.out.$&"] },
    {
      kind: "spelling",
      error: /package System does|symbol:? method (print\w*)/,
      find: /\bSystem\.(?=print)/,
      put: ["System.out."],
    },
  ],
  maxRepairs: 60,
};
