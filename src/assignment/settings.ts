import { readYaml, type YamlFile } from "../files/yaml.js";
import { type Settings, settingsSchema } from "./settings-schema.js";

export type SettingsFile = YamlFile<Settings>;

const textKeys = ["id", "title", "programName", "cases", "hidden", "made", "program", "args", "build", "run"];

export function readSettings(file: string): SettingsFile {
  return readYaml(file, settingsSchema, textKeys);
}
