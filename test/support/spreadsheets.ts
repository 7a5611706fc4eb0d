import iconv from "iconv-lite";

const semicolons = (text) => text.replace(/"[^"]*"|,/g, (match) => (match === "," ? ";" : match));

/** What a spreadsheet may make of a CSV file when it saves it. */
export const excelForms = {
  clean: (text) => text,
  "a byte order mark and CRLF": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  semicolons,
  "decimal commas": (text) => semicolons(text).replace(/(\d)\.(\d)/g, "$1,$2"),
  "a sep= line": (text) => `sep=;\n${semicolons(text)}`,
  "another letter case": (text) => text.replace(/.*/, (header) => header.toUpperCase()),
  "empty rows": (text) => text.replaceAll("\n", "\n,,,\n\n"),
  "a title above the header": (text) => `Grades, spring term\n\n${text}`,
  "UTF-16 with tabs": (text) => iconv.encode(semicolons(text).replaceAll(";", "\t"), "utf-16le", { addBOM: true }),
  "Windows-1252": (text) => iconv.encode(text, "windows-1252"),
};
