import { posix } from "node:path";
import type { Node } from "web-tree-sitter";
import type { Repair, Source } from "../../model/project.js";
import type { Framework } from "../../model/start.js";
import type { SourceFile } from "../../model/submission.js";
import { holdsLine, type SuiteSupport, spanOf, withoutGradescopePaths } from "../suites.js";
import { fieldText, replacingNode, words } from "../syntax.js";
import { piecesOf } from "./test-pieces.js";
import { modifiersOf } from "./unit-tests.js";

const annotations = words("annotation marker_annotation");
const members =
  words(`method_declaration constructor_declaration field_declaration constant_declaration static_initializer
  import_declaration record_declaration`);
const refusal = "{ if (true) throw new Error(); throw null; }";

/** It goes by where `@Test` comes from, since tests for one version often take their assertions from the other. */
function versionIn(text: string): Framework | undefined {
  if (/\borg\.junit\.jupiter\.(params\b|api\.(Test|TestFactory|RepeatedTest)\b)/.test(text)) return "junit5";
  if (/\borg\.junit\.Test\b|\bjunit\.framework\.(TestCase|\*)/.test(text)) return "junit4";
  return /\borg\.junit\.jupiter\.api\.\*/.test(text) ? "junit5" : /\borg\.junit\.\*/.test(text) ? "junit4" : undefined;
}

/** Of its own, or from a class in another file. */
function hasTests(file: SourceFile, files: SourceFile[]): boolean {
  if (/@([\w.]+\.)?(Parameterized|Repeated)?Test(Factory)?\b|extends\s+([\w.]+\.)?TestCase\b/.test(file.text))
    return true;
  const bases =
    file.text
      .match(/\b(extends|implements)\b[^{;]*/g)
      ?.join(" ")
      .split(/\W+/) ?? [];
  const others = files.filter((other) => other !== file);
  return others.some((other) => bases.includes(posix.basename(other.path, ".java")) && hasTests(other, others));
}

const annotationsOf = (member: Node): Node[] => modifiersOf(member).filter(({ type }) => annotations.includes(type));

/** JUnit calls it, and no other code does. */
function isTestOrHook(member: Node): boolean {
  const isMarked = annotationsOf(member).some((each) => /Test$|Before|After/.test(fieldText(each, "name")));
  return (
    fieldText(member, "type") === "void" && (isMarked || /^(test|setUp$|tearDown$)/.test(fieldText(member, "name")))
  );
}

function hollow(root: Node, line?: number): Repair[] {
  if (line === undefined)
    return root
      .descendantsOfType("method_declaration")
      .filter((each) => isTestOrHook(each) && each.parent?.parent?.type === "class_declaration")
      .flatMap((each) => each.childForFieldName("body") ?? [])
      .filter(
        (body, _, all) => !all.some((outer) => outer.startIndex < body.startIndex && outer.endIndex > body.endIndex),
      )
      .map((body) => replacingNode(body, "{}"));
  const member = root.descendantsOfType(members).find((each) => holdsLine(each, line));
  if (!member) return [];
  const body = member.childForFieldName("body");
  const isEmptied = /^\{\s*\}$/.test(body?.text ?? "") || body?.text === refusal;
  if (body && !isEmptied && member.type !== "record_declaration") return [replacingNode(body, refusal)];
  if (!annotationsOf(member).some((each) => /Test/.test(fieldText(each, "name")))) return [replacingNode(member)];
  // A test stays, less whatever in its heading may name a missing class.
  const namesClass = annotationsOf(member).filter(({ text }) => /\.class\b/.test(text));
  const parameters = member.childForFieldName("parameters");
  return [
    ...namesClass.map((each) =>
      replacingNode(each, /Test$/.test(fieldText(each, "name")) ? `@${fieldText(each, "name")}` : ""),
    ),
    ...member.children.filter(({ type }) => type === "throws").map((each) => replacingNode(each)),
    ...(parameters && parameters.namedChildCount > 0 ? [replacingNode(parameters, "()")] : []),
  ];
}

/** The annotation of jh61b, which Gradescope's own sample uses, and that of JGrade. */
function libraries(sources: Source[], paths: string[]): SourceFile[] {
  const isHeld =
    sources.some(({ stem }) => stem === "GradedTest") || paths.some((path) => /(jh61b|jgrade)[^/]*\.jar$/.test(path));
  const imports = isHeld ? [] : sources.flatMap(({ outline }) => outline.imports.map(({ name }) => name));
  const packages = new Set(
    imports.flatMap((name) => /^.*(jh61b\.grader|jgrade2?\.gradedtest)\b/.exec(name)?.[0] ?? []),
  );
  const visibilities = words("visible hidden after_due_date after_published");
  return [...packages].flatMap((name) => [
    {
      path: `${name.replaceAll(".", "/")}/GradedTest.java`,
      text: `package ${name};
@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
public @interface GradedTest {
  String name() default ""; String number() default ""; String visibility() default "visible";
  double ${name.includes("jh61b") ? "max_score" : "points"}() default 1;
}`,
    },
    {
      path: `${name.replaceAll(".", "/")}/GradedTestResult.java`,
      text: `package ${name};
public class GradedTestResult { public static final String ${visibilities.map((each) => `${each.toUpperCase()} = "${each}"`)}; }`,
    },
  ]);
}

export const suites: SuiteSupport = {
  frameworkOf: (file, around, files) =>
    /\borg\.testng\b/.test(file.text) || !hasTests(file, files)
      ? undefined
      : (versionIn(file.text) ?? versionIn(around)),
  settings: /(^|\/)(junit-platform\.properties|META-INF\/services\/org\.junit\..*)$/,
  skipMarks: [[/@([\w.]+\.)?(Disabled|Ignore)\b(\s*\((?:"(?:\\.|[^"\\])*"|[^()"])*\))?/g, ""]],
  testAt(root, place) {
    const [owner, name] = place.split(".");
    const named = root
      .descendantsOfType("method_declaration")
      .filter((each) => fieldText(each, "name") === name && fieldText(each.parent?.parent, "name") === owner);
    const [found, rival] = named.length > 1 ? named.filter((each) => annotationsOf(each).length > 0) : named;
    return found && !rival ? spanOf(found) : undefined;
  },
  piecesOf,
  repairs: withoutGradescopePaths,
  libraries,
  hollow,
};
