export const languageIds = ["python", "java", "c", "cpp", "javascript", "typescript"] as const;

export type LanguageId = (typeof languageIds)[number];

export const languageNames: Record<LanguageId, string> = {
  python: "Python",
  java: "Java",
  c: "C",
  cpp: "C++",
  javascript: "JavaScript",
  typescript: "TypeScript",
};

const byExtension: Record<string, LanguageId> = {
  py: "python",
  pyw: "python",
  java: "java",
  c: "c",
  cpp: "cpp",
  cc: "cpp",
  cxx: "cpp",
  "c++": "cpp",
  js: "javascript",
  mjs: "javascript",
  cjs: "javascript",
  ts: "typescript",
  mts: "typescript",
  cts: "typescript",
};

export function languageOf(path: string): LanguageId | undefined {
  const extension = /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
  return Object.hasOwn(byExtension, extension) && !path.endsWith(".d.ts") ? byExtension[extension] : undefined;
}

export function isHeader(path: string): boolean {
  return /\.(h|hh|hpp|hxx)$/i.test(path);
}
