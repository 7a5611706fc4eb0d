import { ownSources, type Project } from "../../model/project.js";
import type { Problem } from "../../model/transcript.js";
import { misspelling, nearestName } from "../spelling.js";
import { words } from "../syntax.js";
import { missing } from "./missing.js";

const classesByPackage = {
  "java.util": `Scanner ArrayList List Arrays Map HashMap Set HashSet Random Collections Collection LinkedList TreeMap TreeSet
    LinkedHashMap LinkedHashSet Queue Deque ArrayDeque PriorityQueue Stack Vector Iterator Comparator Objects Optional Locale
    StringTokenizer StringJoiner Date Calendar BitSet InputMismatchException NoSuchElementException`,
  "java.io": `BufferedReader BufferedWriter InputStreamReader InputStream OutputStream File FileReader FileWriter PrintWriter
    PrintStream FileInputStream FileOutputStream IOException FileNotFoundException Serializable Console`,
  "java.lang": "Math String StringBuilder Integer Double Character System",
  "java.math": "BigInteger BigDecimal RoundingMode",
  "java.nio.file": "Files Path Paths",
  "java.text": "DecimalFormat NumberFormat SimpleDateFormat",
  "java.time": "LocalDate LocalTime LocalDateTime Duration",
  "java.util.function": "Function Predicate Supplier Consumer BiFunction",
  "java.util.regex": "Pattern Matcher",
  "java.util.stream": "Stream IntStream Collectors",
  "javax.swing": "JOptionPane JFrame JPanel",
};

const standardNames = Object.entries(classesByPackage).flatMap(([name, classes]) => [
  name,
  ...words(classes).map((each) => `${name}.${each}`),
]);

const lastOf = (name: string): string => name.slice(name.lastIndexOf(".") + 1);

function meantBy(name: string): string | undefined {
  const isJavas = /^javax?\./i.test(name);
  if (standardNames.includes(name) || (missing.libraries.test(name) && !isJavas)) return undefined;
  return (
    nearestName(name, standardNames) ??
    standardNames.find((each) => each === `java.${name}` || (/^java\./i.test(name) && lastOf(each) === lastOf(name)))
  );
}

/** The first import that javac refused and that is a standard name with a slip in it. */
export function misspeltImportIn(output: string, project: Project): Problem | undefined {
  const refused = output.replaceAll("\\", "/");
  for (const { path, handedInAs: file, outline } of ownSources(project)) {
    for (const { name, line, eager } of outline.imports) {
      const errors = ["cannot find symbol", "package "].map((words) => `${path}:${line}: error: ${words}`);
      // Several imports may share a line, so the error must also be about this one.
      const isNamed = [`class ${lastOf(name)}\n`, `package ${name} `, `package ${name.replace(/\.\w+$/, "")} `].some(
        (words) => refused.replaceAll("\r", "").includes(words),
      );
      const meant = eager && isNamed && errors.some((error) => refused.includes(error)) && meantBy(name);
      if (meant) return { ...misspelling(name, meant), file, line };
    }
  }
  return undefined;
}
