import { type Commands, languageIds } from "../model/language.js";
import type { SettingsFile } from "./settings.js";
import type { Settings } from "./settings-schema.js";

/** The languages that assignment.yaml gives by their commands. */
export function commandsIn({ commands }: Settings): Commands[] | undefined {
  return commands && Object.entries(commands).map(([name, given]) => ({ ...given, name, files: [given.files].flat() }));
}

export function rejectUnknownLanguages({ settings, errorAt }: SettingsFile): void {
  const { commands = {}, language, languages = [] } = settings;
  const odd = Object.keys(commands).find((name) => !/^[a-z][\w+#.-]*$/i.test(name));
  if (odd !== undefined) throw errorAt(["commands", odd], "expected a language's name in one word, such as perl");
  const known = [...new Set([...languageIds, ...Object.keys(commands)])];
  const expected = `expected one of ${known.join(", ")}, or a name under commands`;
  if (language !== undefined && !known.includes(language)) throw errorAt(["language"], expected);
  const unknown = languages.findIndex((name) => !known.includes(name));
  if (unknown >= 0) throw errorAt(["languages", unknown], expected);
}
