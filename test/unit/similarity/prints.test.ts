import { expect, test } from "vitest";
import { readPrints } from "../../../src/similarity/read-prints.js";

const inC = [
  "int f(int n) { if (n > 1) return n * f(n - 1); return 1; }\nvoid g(struct p *q) { q->x = 2; }",
  "#include <math.h>\nvoid set(struct dot*d){d->y=2;} /* next */\nint fact(int k)\n{\nif(k>1){return k*fact(k-1);} // done\nreturn (1);}",
];
const inJavaScript = [
  `function f(n) { return n > 1 ? n * f(n - 1) : 1; }\nfunction g({ x }) { return \`\${x}!\` + "a"; }`,
  `// mine\nfunction show({y}) {return \`\${y}!\`+'a'}\nfunction fact(k)\n{ /* so */ return (k>1) ? k*fact(k-1) : 1 }`,
];
const programs = {
  python: [
    'def f(n):\n    return n * f(n - 1) if n > 1 else 1\ndef g(x):\n    print(f"{x} left", "a")\n',
    "import os\ndef show(y):\n  '''Shows it.'''\n  print(f'{y} left',\n    'a')  # so\n\ndef fact(k): return k*fact(k-1) if (k>1) else 1\n",
  ],
  java: [
    'class A { int f(int n) { if (n > 1) return n * f(n - 1); return 1; } void g(B b) { b.put("a"); } }',
    'import java.util.*;\n/** Mine. */ public class M {\nprivate void h(C c){c.add("a");}\nint fact(int k){if(k>1){return k*fact(k-1);} // so\nreturn 1;}}',
  ],
  c: inC,
  cpp: inC,
  javascript: inJavaScript,
  typescript: inJavaScript,
};

async function printsIn(text, language) {
  const [{ couples, shortRuns, longRuns }] = await readPrints([{ path: "main", text }], language);
  return new Set([...couples, ...shortRuns, ...longRuns]);
}

test.each(Object.entries(programs))(
  "in %s, names, comments, layout and the order of functions change no fingerprint, but an operator does",
  async (language, [original, disguise]) => {
    const prints = await printsIn(original, language);
    expect(await printsIn(disguise, language)).toEqual(prints);
    expect(await printsIn(original.replace("n - 1", "n + 1"), language)).not.toEqual(prints);
  },
);
