import { edge, isBlank, isWord, shapeOf, type Token } from "../../compare/tokens.js";

const punctuation = /^[,.:;!?"'()[\]$%=]$/;
/** A few tests expect only an error message, and none of the usual labels. */
const usualShare = 2 / 3;
const maxStems = 50;

/** Tells, from the expected output of all tests, the text that only frames an answer from that which is one. */
export class Vocabulary {
  private readonly counts = new Map<string, number[]>();
  /** Each token by its two neighbours. Those that take turns in one place, as yes and no do, are answers. */
  private readonly places = new Map<string, Set<string>>();
  /** Those that stand beside themselves, as in a drawing. */
  private readonly repeated = new Set<string>();
  /** Those that a test both types and expects, if only as the start of a word, in lower case. */
  private readonly copied = new Set<string>();

  constructor(tests: { input: Token[]; expected: Token[] }[]) {
    for (const [index, { input, expected }] of tests.entries()) {
      const typed = new Set(input.map(({ text }) => text.toLowerCase()));
      const stems = [...typed].filter((text) => isWord(text) && text.length >= 3).slice(0, maxStems);
      const texts = expected.map(({ text }) => text).filter((text) => text === "\n" || !isBlank(text));
      const neighbour = (at: number): string => (texts[at] === "\n" ? edge : shapeOf(texts[at] ?? edge));
      for (const [at, text] of texts.entries()) {
        const counts = this.counts.get(text) ?? tests.map(() => 0);
        counts[index] = (counts[index] ?? 0) + 1;
        this.counts.set(text, counts);
        const place = `${neighbour(at - 1)} ${neighbour(at + 1)}`;
        this.places.set(place, (this.places.get(place) ?? new Set<string>()).add(shapeOf(text)));
        if (text === texts[at - 1]) this.repeated.add(text);
        const lower = text.toLowerCase();
        if (typed.has(lower) || (isWord(text) && stems.some((stem) => lower.startsWith(stem)))) this.copied.add(lower);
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

  /** Another token takes its place in some tests. */
  hasRival(text: string): boolean {
    const own = this.counts.get(text)?.join();
    const isRival = (other: string): boolean => this.counts.get(other)?.join() !== own;
    return (
      !this.isFixed(text) && [...this.places.values()].some((texts) => texts.has(text) && [...texts].some(isRival))
    );
  }

  /** Whether it may be added or taken away without changing any answer. */
  isFrame(text: string): boolean {
    return (
      this.isFixed(text) ||
      (punctuation.test(text) && !this.repeated.has(text) && !this.isData(text) && !this.hasRival(text))
    );
  }

  /** Whether it may have another name: most tests have it, and nothing else ever takes its place. */
  isLabel(text: string): boolean {
    const counts = this.counts.get(text) ?? [];
    const isUsual = counts.filter(Boolean).length >= usualShare * counts.length && counts.length > 0;
    return this.isFrame(text) || (isUsual && !this.hasRival(text) && !this.isData(text));
  }

  /** Whether the answers stand in sentences. */
  get hasSentences(): boolean {
    return this.words.some((word) => this.isLabel(word));
  }

  get words(): string[] {
    return [...this.counts.keys()].filter(isWord);
  }
}
