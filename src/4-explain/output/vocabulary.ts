import { edge, isBlank, isWord, shapeOf, type Token } from "../../compare/tokens.js";

const punctuation = /^[,.:;!?"'()[\]$%=]$/;

/** Tells, from the expected output of all tests, the text that only frames an answer from that which is one. */
export class Vocabulary {
  private readonly counts = new Map<string, number[]>();
  /** Each token by its two neighbours. Those that take turns in one place, as yes and no do, are answers. */
  private readonly places = new Map<string, Set<string>>();
  /** Those that stand beside themselves, as in a drawing. */
  private readonly repeated = new Set<string>();
  /** Those that a test both types and expects, in lower case. */
  private readonly copied = new Set<string>();

  constructor(tests: { input: Token[]; expected: Token[] }[]) {
    for (const [index, { input, expected }] of tests.entries()) {
      const typed = new Set(input.map(({ text }) => text.toLowerCase()));
      const texts = expected.map(({ text }) => text).filter((text) => text === "\n" || !isBlank(text));
      const neighbour = (at: number): string => (texts[at] === "\n" ? edge : shapeOf(texts[at] ?? edge));
      for (const [at, text] of texts.entries()) {
        const counts = this.counts.get(text) ?? tests.map(() => 0);
        counts[index] = (counts[index] ?? 0) + 1;
        this.counts.set(text, counts);
        const place = `${neighbour(at - 1)} ${neighbour(at + 1)}`;
        this.places.set(place, (this.places.get(place) ?? new Set<string>()).add(shapeOf(text)));
        if (text === texts[at - 1]) this.repeated.add(text);
        if (typed.has(text.toLowerCase())) this.copied.add(text.toLowerCase());
      }
    }
  }

  has(text: string): boolean {
    return this.counts.has(text);
  }

  /** Every test expects it equally often. */
  isFixed(text: string): boolean {
    return new Set(this.counts.get(text)).size === 1;
  }

  /** It comes from the input, so getting it right is the task. */
  isData(text: string): boolean {
    return !this.isFixed(text) && this.copied.has(text.toLowerCase());
  }

  /** Whether it may be added or taken away without changing any answer. */
  isFrame(text: string): boolean {
    return this.isFixed(text) || (punctuation.test(text) && !this.repeated.has(text) && !this.isData(text));
  }

  /** Whether it may have another name: it is in every test, and nothing else ever takes its place. */
  isLabel(text: string): boolean {
    if (this.isFrame(text)) return true;
    const hasRival = [...this.places.values()].some((texts) => texts.size > 1 && texts.has(text));
    return this.counts.get(text)?.every(Boolean) === true && !hasRival && !this.isData(text);
  }

  /** Whether the answers stand in sentences. */
  get hasSentences(): boolean {
    return [...this.counts.keys()].some((text) => isWord(text) && this.isLabel(text));
  }
}
