import { posix } from "node:path";
import type { Node } from "web-tree-sitter";
import type { Source } from "../../model/project.js";
import { type Asked, type SuiteSupport, spanOf, withoutGradescopePaths } from "../suites.js";
import { fieldText, replacingNode } from "../syntax.js";
import { missing } from "./missing.js";
import { standardLibrary } from "./modules.js";
import { levelOf } from "./outline.js";
import { piecesOf } from "./test-pieces.js";

const mayHoldTests = /^\s*(async )?def (test|load_tests)|^class \w*Test|^class .*TestCase/m;

/** Beside unittest's classes, a function or a plain class that the file itself uses is a helper. */
function hasPlainTests(text: string): boolean {
  const plain = [...text.matchAll(/^(?:async )?def (test\w*)|^class (Test\w*)(?:\((?:object)?\))?:/gm)];
  return plain.some(([, name, type]) => text.split(new RegExp(`\\b${name ?? type}\\b`)).length === 2);
}

function asksFor({ path, outline }: Source): Asked[] {
  const imported = outline.imports.flatMap((each): Asked[] => {
    const [level, parts] = [levelOf(each), each.name.split(".").filter(Boolean)];
    if (level === 0 && (standardLibrary.includes(parts[0] ?? "") || missing.libraries.test(each.name))) return [];
    const module = posix.join(level > 0 ? posix.join(path, "../".repeat(level)) : ".", ...parts);
    return [
      ...(parts.length > 0 ? [{ path: `${module}.py`, isExact: level > 0 || parts.length > 1 }] : []),
      ...each.members.map((member) => ({ path: posix.join(module, `${member}.py`), isExact: true, isDoubtful: true })),
    ];
  });
  const named = [...outline.strings].filter((text) => /^(\w+\/)*[\w-]+\.py$/.test(text));
  return [...imported, ...named.map((text) => ({ path: text, isExact: false }))];
}

export const suites: SuiteSupport = {
  frameworkOf({ path, text }, around) {
    const isConfigured = /^\[(tool[.:])?pytest/m.test(around);
    const mayBeNamedOtherwise = isConfigured && /python_(functions|classes)/.test(around) && /^\s+assert /m.test(text);
    if (posix.basename(path) === "conftest.py" || !(mayHoldTests.test(text) || mayBeNamedOtherwise)) return undefined;
    const usesPytest = /^\s*(import|from) .*\bpytest\b/m.test(text) || isConfigured || /^conftest\.py$/m.test(around);
    return usesPytest || hasPlainTests(text) || !/\bunittest\b/.test(text + around) ? "pytest" : "unittest";
  },
  settings: /(^|\/)(conftest\.py|\.?pytest\.(ini|toml)|tox\.ini|setup\.cfg|pyproject\.toml)$/,
  skipMarks: [[/@(unittest\.|pytest\.mark\.)?(?:skip|xfail)\b(\((?:[^()]|\([^()]*\))*\))?/g, ""]],
  testAt(root, place) {
    const [name, owner = ""] = place.split(".").reverse();
    const whole = (node: Node): Node => (node.parent?.type === "decorated_definition" ? node.parent : node);
    const ownerOf = ({ parent }: Node): string | undefined =>
      parent?.type === "module"
        ? ""
        : parent?.parent?.type === "class_definition"
          ? fieldText(parent.parent, "name")
          : undefined;
    const found = root
      .descendantsOfType("function_definition")
      .filter((each) => fieldText(each, "name") === name)
      .map(whole)
      .findLast((each) => ownerOf(each) === owner);
    return found && spanOf(found);
  },
  piecesOf,
  withoutImports: (root, isUnused) =>
    root.descendantsOfType(["import_statement", "import_from_statement"]).flatMap((statement) => {
      const names = statement.childrenForFieldName("name");
      const kept = names.filter((each) => !isUnused(fieldText(each, "alias") || each.text)).map(({ text }) => text);
      const start = statement.type === "import_statement" ? "" : `from ${fieldText(statement, "module_name")} `;
      const rest = kept.length > 0 ? `${start}import ${kept.join(", ")}` : "pass";
      return kept.length < names.length ? replacingNode(statement, rest) : [];
    }),
  asksFor,
  needs: ({ path, outline }) =>
    outline.imports.some((each) => levelOf(each) > 0) ? [{ path: posix.join(path, "../__init__.py"), text: "" }] : [],
  repairs: withoutGradescopePaths,
  standIn: () => 'import sys\n__getattr__ = sys.modules["gridgrade_unknown"].__getattr__\n',
};
