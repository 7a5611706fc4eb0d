/** Each has a folder in src/languages/ that says everything else about it. */
export const languageIds = ["python", "java", "c", "cpp", "javascript", "typescript"] as const;

export type LanguageId = (typeof languageIds)[number];
