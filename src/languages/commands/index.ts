import type { Commands } from "../../model/language.js";
import type { BareLanguage } from "../language.js";
import { builder } from "./build.js";
import { toolsOf } from "./toolchain.js";

/** A language of which only its commands are known. */
export function languageGivenBy(commands: Commands): BareLanguage {
  return {
    name: commands.name,
    family: `commands ${commands.name}`,
    // Without a syntax tree, any file of the language may be part of the program.
    uses: (_, folder) => folder.map((source) => ({ source, imported: false, eager: false })),
    async *find(host) {
      yield (await toolsOf(commands, host)).run;
    },
    builder: (_, machine) => builder(commands, toolsOf(commands, machine.host)),
    install: "it in a place that every user can read, such as /usr/local",
  };
}
