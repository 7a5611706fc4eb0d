// Writes the code that takes a call to a student's C or C++ function. It holds names and types, and no test's value.
import { plainName } from "../../calls/values.js";
import type { Value, Wanted } from "../../model/calls.js";
import { fitOf } from "./lengths.js";
import type { NativeParameter, NativeSignature } from "./signatures.js";

/** How one argument is passed: what stands before the call, in it, and after it. */
interface Passing {
  before: string;
  argument: string;
  after: string;
}

const isList = (kinds: Value["kind"][]): boolean =>
  kinds.some((kind) => kind === "list" || kind === "tuple" || kind === "set");

/** The type that a template's parameter is given. */
function standIn(kinds: Value["kind"][]): string {
  return kinds.includes("text") ? "std::string" : kinds.includes("real") ? "double" : "int";
}

function asArray({ base, depth, width }: NativeParameter, own: string, value: string): Passing {
  const each = (statement: string): string =>
    `for (gridgrade_at = 0; gridgrade_at < ${own}_count; gridgrade_at++) ${statement};`;
  const [item, element] = [`${value}->items[gridgrade_at]`, `${own}[gridgrade_at]`];
  const type = width ? `${base} (*${own})${width}` : `${base} ${"*".repeat(depth)}${own}`;
  const reading =
    depth > 1 && base === "char"
      ? width
        ? `gridgrade_as_text(${item}, ${element}, sizeof ${element})`
        : `${element} = gridgrade_as_text(${item}, 0, 0)`
      : `GRIDGRADE_READ(${element}, ${item})`;
  return {
    before: `int ${own}_count = ${value}->kind == 's' ? gridgrade_refuse('w')->count : gridgrade_length(${value}); ${type} = GRIDGRADE_ARRAY(${own}, ${own}_count); ${each(reading)}`,
    argument: depth > 1 ? `GRIDGRADE_ANY(${own})` : own,
    after: each(
      depth === 1 || base === "char"
        ? `${item} = ${depth === 1 ? "GRIDGRADE_WRITE" : "gridgrade_text"}(${element})`
        : `for (int gridgrade_in = 0; gridgrade_in < ${item}->count; gridgrade_in++) ${item}->items[gridgrade_in] = GRIDGRADE_WRITE(${element}[gridgrade_in])`,
    ),
  };
}

function passing(parameter: NativeParameter, kinds: Value["kind"][], at: number, isCpp: boolean): Passing {
  const { type, base, depth } = parameter;
  const [own, value] = [`gridgrade_${at}`, `gridgrade_args[${at}]`];
  if (depth > 0 && isList(kinds)) return asArray(parameter, own, value);
  if (depth === 1 && /\bchar$/.test(base))
    return {
      before: `char *${own} = gridgrade_as_text(${value}, 0, 0);`,
      argument: own,
      after: `*${value} = *gridgrade_text(${own});`,
    };
  if (!isCpp)
    return {
      before:
        depth > 0 || isList(kinds)
          ? `int ${own} = gridgrade_refuse('w')->count;`
          : `${base} ${own}; GRIDGRADE_READ(${own}, ${value});`,
      argument: own,
      after: "",
    };
  const plain = depth > 0 ? base : `gridgrade::Parameter<void(${type})>::type`;
  const isChanged = type.includes("&") && !/\bconst\b/.test(type);
  return {
    before: `auto &${own} = gridgrade::argument<${plain}>(${value});`,
    argument: depth > 0 ? `&${own}` : type.endsWith("&&") ? `std::move(${own})` : own,
    after: isChanged ? `gridgrade::put_back(${value}, ${own});` : "",
  };
}

/** The statements that make one call and return its value. Nothing if the parameters cannot take the arguments. */
function callOf(signature: NativeSignature, { args = [] }: Wanted, callee: string, isCpp: boolean): string | undefined {
  const { parameters, generics, returnsNothing, isConstructor, isField } = signature;
  const fit = fitOf(parameters, args.map(isList));
  if (!fit) return undefined;
  const generic = new RegExp(`\\b(${["auto", ...generics].join("|")})\\b`, "g");
  const all = fit.map(({ argument, isLength }, at): Passing => {
    const [parameter, kinds = []] = [parameters[at] as NativeParameter, args[argument]];
    if (isLength) return { before: "", argument: `gridgrade_length(gridgrade_args[${argument}])`, after: "" };
    const [type = "", base = ""] = [parameter.type, parameter.base].map((each) =>
      each.replace(generic, standIn(args.flat())),
    );
    return passing({ ...parameter, type, base }, kinds, argument, isCpp);
  });
  const call = isField ? callee : `${callee}(${all.map(({ argument }) => argument).join(", ")})`;
  const inC = returnsNothing ? `(${call}, gridgrade_new('n', 0))` : `GRIDGRADE_WRITE(${call})`;
  const result = isConstructor ? `gridgrade::object(new ${call})` : isCpp ? `(${call}, gridgrade::Nothing())` : inC;
  const [before, after] = [all.map((each) => each.before), all.map((each) => each.after)];
  return `${before.join(" ")} gridgrade_result = ${result}; ${after.join(" ")} return gridgrade_result;`;
}

/** Of several overloads, the one whose types are most like the arguments goes first. */
function byLikeness(signatures: NativeSignature[], { args = [] }: Wanted): NativeSignature[] {
  const signs: Partial<Record<Value["kind"], RegExp>> = {
    whole: /int|long/,
    real: /double|float/,
    text: /string|char/,
    list: /vector|[*[]/,
  };
  const likeness = ({ parameters }: NativeSignature): number =>
    args.filter((kinds, at) =>
      signs[kinds.includes("real") ? "real" : (kinds[0] ?? "none")]?.test(parameters[at]?.type ?? ""),
    ).length;
  return signatures.toSorted((a, b) => likeness(b) - likeness(a));
}

function branchesOf(wanted: Wanted, signatures: NativeSignature[], isCpp: boolean): string {
  const called = (name: string): NativeSignature[] =>
    signatures.filter(
      (each) => plainName(each.name) === plainName(name) && !(each.isPrivate && (each.owner ?? each.isConstructor)),
    );
  const firstOf = (some: NativeSignature[], calleeOf: (signature: NativeSignature) => string): string | undefined =>
    some.length === 0
      ? undefined
      : (byLikeness(some, wanted).flatMap((each) => callOf(each, wanted, calleeOf(each), isCpp) ?? [])[0] ??
        "return gridgrade_refuse('w');");
  if (!wanted.isMember) {
    const some = called(wanted.name).filter(({ isField, isConstructor }) => !isField && (isCpp || !isConstructor));
    const free = some.filter(({ owner }) => !owner);
    const isClass = (name = ""): boolean => signatures.some((each) => each.isConstructor && each.name === name);
    // A function counts though it stands in a class.
    const within = ({ owner, isStatic }: NativeSignature): string =>
      !owner ? "" : isStatic || !isClass(owner) ? `${owner}::` : `${owner}().`;
    return firstOf(free.length > 0 ? free : some, (each) => `${each.scope}${within(each)}${each.name}`) ?? "";
  }
  const types = new Map(signatures.flatMap((each) => (each.isConstructor ? [[each.name, each] as const] : [])));
  const lineOf = (name: string, depth = 0): string[] => [
    name,
    ...(depth < 8 ? (types.get(name)?.bases ?? []) : []).flatMap((base) => lineOf(base, depth + 1)),
  ];
  return [...types.values()]
    .flatMap(({ name, scope }) => {
      // A member that is defined outside its class does not say there whether it is private.
      const isOpen = (member: NativeSignature): boolean =>
        !signatures.some((each) => each.isPrivate && each.owner === member.owner && each.name === member.name);
      const [own, getters] = [wanted.name, `get_${wanted.name}`].map((each) =>
        called(each).filter((member) => lineOf(name).includes(member.owner ?? "") && isOpen(member)),
      );
      const call = firstOf(
        (own?.length ? own : getters) ?? [],
        (each) => `((${scope}${name} *) gridgrade_self->object)->${each.name}`,
      );
      return call ? `if (gridgrade::holds<${scope}${name}>(gridgrade_self)) { ${call} }` : [];
    })
    .join(" ");
}

/** A struct that only holds values stands for a tuple. */
function fieldsOfStructs(signatures: NativeSignature[]): string[] {
  const structs = signatures.filter(({ isConstructor, parameters }) => isConstructor && parameters.length === 0);
  return [...new Map(structs.map((each) => [each.name, each])).values()].flatMap(({ name, scope }) => {
    const members = signatures.filter(({ owner }) => owner === name);
    if (scope || members.length === 0 || !members.every(({ isField, isPrivate }) => isField && !isPrivate)) return [];
    const visits = members.map((member) => `gridgrade_visit(gridgrade_it.${member.name});`).join(" ");
    return `template <class gridgrade_T> void gridgrade_fields(${name} &gridgrade_it, gridgrade_T &gridgrade_visit) { ${visits} }`;
  });
}

/** The end of a source that has included the student's, with its main. */
export function dispatchOf(all: Wanted[], signatures: NativeSignature[], isCpp: boolean): string {
  const branches = all.map(
    (wanted) =>
      `if (gridgrade_is(${JSON.stringify(wanted.name)}, ${Number(wanted.isMember)}, ${wanted.args?.length ?? -1})) { ${branchesOf(wanted, signatures, isCpp)} }`,
  );
  return [
    ...(isCpp ? fieldsOfStructs(signatures) : []),
    "static gridgrade_value *gridgrade_call(gridgrade_value *gridgrade_self, gridgrade_value **gridgrade_args) {",
    "int gridgrade_at; gridgrade_value *gridgrade_result;",
    ...(isCpp ? ["try {", ...branches, "} catch (...) { return gridgrade::thrown(); }"] : branches),
    "return gridgrade_refuse('m');",
    "}",
    "signed main(void) { return gridgrade_run(gridgrade_call); }",
    "",
  ].join("\n");
}
