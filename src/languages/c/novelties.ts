// What C23 and C++20, 23 and 26 brought. GCC and clang took each up in their own time, so each has a sample to try.
import { words } from "../syntax.js";

/** A program uses it if all that is given here fits. */
export interface Feature {
  name: string;
  /** The year of its standard. */
  standard: number;
  /** A compiler that has it takes this. */
  sample: string;
  /** In a source's tokens, which have a space round each. */
  tokens?: RegExp;
  /** In the compiler's errors, with plain quotation marks. */
  error?: RegExp;
}

function header(name: string, standard: number): Feature {
  const error = new RegExp(`fatal error: '?${name}(: No such file|' file not found)`);
  return { name: `<${name}>`, standard, sample: `#include <${name}>`, error };
}

const c23 = (name: string, tokens: RegExp, sample: string): Feature => ({ name, standard: 23, tokens, sample });

export const featuresOfC: Feature[] = [
  ...words("stdbit.h stdckdint.h").map((name) => header(name, 23)),
  c23("nullptr", / nullptr /, "void *p = nullptr;"),
  c23("constexpr", / constexpr /, "constexpr int n = 1;"),
  c23("typeof_unqual", / typeof_unqual \( /, "typeof_unqual(1) n;"),
  c23("_BitInt", / _BitInt \( /, "_BitInt(7) n;"),
  c23("an enum with a type", / enum (\w+ )?: \w/, "enum E : char { A };"),
  c23("#embed", / # ?embed /, "char s[] = {\n#embed __FILE__\n};"),
  c23(
    "an attribute",
    / \[ ?\[ (nodiscard|maybe_unused|fallthrough|deprecated|noreturn) /,
    "[[nodiscard]] int f(void);",
  ),
  c23("separators in a number", / \d\w*'\w/, "int n = 1'000;"),
  c23("... with no parameter before it", / \( \.\.\. \) /, "int f(...);"),
  c23(
    "an empty initialiser for an array of variable length",
    / \[ [a-z]\w* \] = \{ \} /,
    "void f(int n) { int a[n] = {}; }",
  ),
  ...[
    c23("static_assert", / static_assert \( /, "static_assert(1);"),
    c23("alignas or alignof", / align(as|of) \( /, "alignas(8) int n = alignof(int);"),
    c23("thread_local", / thread_local /, "thread_local int n;"),
  ].map((each) => ({
    ...each,
    error: /(error(?!: static.assert\w* failed)|reference).*\n?.*(static_assert|align(as|of)|thread_local)/,
  })),
  {
    ...c23("unreachable", / unreachable \( \) /, "#include <stddef.h>\n#ifndef unreachable\n#error\n#endif"),
    error: /reference to .unreachable/,
  },
  {
    ...c23("a label before a declaration or a brace", / : /, "void f(void) { a: int n; b: }"),
    error: /a label can only be part of a statement|label at end of compound statement/,
  },
  {
    ...c23(
      "a declaration right after a label",
      / (case \S+|default) : (int|char|long|float|double|unsigned|const|struct) /,
      "void f(void) { a: int n; }",
    ),
    error: /expected expression/,
  },
  { ...c23("a parameter without a name", / \( /, "void f(int) {}"), error: /parameter name omitted/ },
];

const hasMacro = (macro: string, least = 1): string =>
  `#include <version>\n#if __cpp_${macro} < ${least}\n#error\n#endif`;

function syntax(name: string, standard: number, tokens: RegExp, sample: string): Feature {
  return { name, standard, tokens, sample };
}

/** Each line has a standard, a header, and names that it put there. A view is looked for in std::views. */
const names = `20 ranges ranges views
  20 bit bit_cast popcount bit_width has_single_bit countl_zero countr_zero
  20 numeric midpoint
  20 cmath lerp
  20 vector erase_if erase ssize
  20 array to_array
  20 thread jthread
  20 utility cmp_less cmp_equal cmp_greater
  20 chrono chrono::year_month_day chrono::year chrono::weekday chrono::sys_days chrono::days chrono::zoned_time
  23 ostream print println
  23 utility to_underlying unreachable forward_like
  23 bit byteswap
  23 functional move_only_function bind_back invoke_r
  23 ranges ranges::to from_range views::zip views::zip_transform views::enumerate views::adjacent views::pairwise
  23 ranges views::adjacent_transform views::pairwise_transform views::chunk views::chunk_by views::slide views::stride
  23 ranges views::cartesian_product views::join_with views::repeat views::as_const views::as_rvalue
  23 algorithm ranges::fold_left ranges::fold_left_first ranges::fold_right ranges::contains ranges::contains_subrange
  23 algorithm ranges::find_last ranges::find_last_if ranges::starts_with ranges::ends_with ranges::shift_left
  23 numeric ranges::iota
  26 ranges views::concat views::cache_latest views::indices
  26 numeric add_sat sub_sat mul_sat div_sat saturate_cast saturating_add saturating_sub saturating_mul
  26 functional function_ref copyable_function
  26 memory indirect polymorphic`;

function libraryName(standard: number, from: string, name: string): Feature {
  const [last, space = "std"] = name.split("::").reverse();
  const use = /^(ranges|views)$/.test(name) ? `namespace n = std::${name};` : `using std::${name};`;
  return {
    name: `std::${name}`,
    standard,
    sample: `#include <${from}>\n${use}`,
    error: new RegExp(
      `'${last}' (is not a member of|in namespace) '[\\w:]*${space}'|named '${last}' in namespace '[\\w:]*${space}'|'(std::)?${name}' has not been declared`,
    ),
  };
}

/** Each line has a standard, the macro that says a library has them, some types, and their new members. */
const members = `20 starts_ends_with basic_string starts_with ends_with
  20 erase_if map|set contains
  23 string_contains basic_string contains
  23 string_resize_and_overwrite basic_string resize_and_overwrite
  23 containers_ranges vector|deque|list|basic_string|map|set|stack|queue append_range prepend_range insert_range assign_range push_range
  23 optional>202110 optional and_then transform or_else
  26 span>202311 span at`;

function libraryMember(standard: number, macro: string, types: string, name: string): Feature {
  const type = `'(const )?(class )?(std::)?[\\w:]*(${types.replace("basic_string", "string(_view)?")})\\b[^\\n]*`;
  const [feature = "", least] = macro.split(">");
  return {
    name: `the member ${name}`,
    standard,
    sample: hasMacro(`lib_${feature}`, Number(least ?? 1)),
    error: new RegExp(`${type} has no member named '${name}'|no member named '${name}' in ${type}`),
  };
}

export const featuresOfCpp: Feature[] = [
  ...words(
    "format span ranges concepts numbers bit compare coroutine source_location barrier latch semaphore syncstream",
  ).map((name) => header(name, 20)),
  ...words("print expected generator mdspan flat_map flat_set stacktrace stdfloat spanstream").map((name) =>
    header(name, 23),
  ),
  ...words("inplace_vector hive linalg simd meta contracts debugging text_encoding").map((name) => header(name, 26)),
  ...names.split("\n").flatMap((line) => {
    const [standard, from = "", ...all] = words(line);
    return all.map((name) => libraryName(Number(standard), from, name));
  }),
  ...members.split("\n").flatMap((line) => {
    const [standard, macro = "", types = "", ...all] = words(line);
    return all.map((name) => libraryMember(Number(standard), macro, types, name));
  }),
  {
    name: "std::filesystem",
    standard: 17,
    // GCC 8 has the header, and keeps the functions in a library of their own.
    sample: "#include <filesystem>\n#if _GLIBCXX_RELEASE == 8\n#error\n#endif",
    error: /undefined reference to 'std::filesystem/,
  },
  // <bits/stdc++.h> brings these only where the library has them.
  libraryName(20, "format", "format"),
  { ...header("format", 20), tokens: /stdc\+\+\.h.* format \( "" /, error: /'format' was not declared/ },
  { ...header("print", 23), tokens: /stdc\+\+\.h.* print(ln)? \( "" , /, error: /'print(ln)?' was not declared/ },
  syntax("<=>", 20, / <=> /, "#include <compare>\nauto n = 1 <=> 2;"),
  syntax("a concept", 20, / concept \w+ = | requires [\w(]/, "template <class T> concept C = true;"),
  syntax("consteval or constinit", 20, / const(eval|init) /, "consteval int f() { return 1; }"),
  syntax("using enum", 20, / using enum /, "enum class E { a }; using enum E;"),
  syntax("a coroutine", 20, / co_(await|yield|return) /, hasMacro("impl_coroutine")),
  syntax(
    "this as a parameter",
    23,
    / \( this (const )?\w+ (:: \w+ )*(< [^()]*> )?(const )?(&&? )?[a-z]\w* [,)]/,
    "struct S { void f(this S self) {} };",
  ),
  syntax("if consteval", 23, / if (! )?consteval /, hasMacro("if_consteval")),
  syntax(
    "a static operator()",
    23,
    / static [^;(){}]* operator (\( ?\)|\[ ?\]) /,
    "struct S { static void operator()() {} };",
  ),
  syntax("several indices in one []", 23, / operator \[ ?\] \( [^()]*, /, "struct S { void operator[](int, int); };"),
  syntax("the suffix uz", 23, / \d+(uz|UZ|zu|z) /, "auto n = 1uz;"),
  syntax("auto(x)", 23, / [=(,] auto [({] /, "int n = auto(1);"),
  syntax("an index into a pack", 26, / \w+ \.\.\. \[ /, hasMacro("pack_indexing")),
  syntax("delete with a reason", 26, / = delete \( "" \) /, 'void f() = delete("");'),
  syntax(
    "a pack in a structured binding",
    26,
    / auto (&&? )?\[ [\w, ]*\.\.\. \w/,
    hasMacro("structured_bindings", 202411),
  ),
  syntax("template for", 26, / template for \( /, hasMacro("expansion_statements")),
  syntax("#embed", 26, / # ?embed /, "char s[] = {\n#embed __FILE__\n};"),
  {
    ...syntax("_ as a placeholder", 26, / _ /, "void f() { int _ = 1; int _ = 2; }"),
    error: /(redeclaration|conflicting declaration|redefinition) (of )?'[^']*\b_'/,
  },
];
