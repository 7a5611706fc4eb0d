import { isNumber, isWord, type Token } from "../../compare/tokens.js";
import { textOfFile } from "../../files/text.js";
import { literalsIn } from "../../languages/literals.js";
import type { Suite } from "../../model/assignment.js";
import { ownSources, type Project, programsOf } from "../../model/project.js";
import { marksOf } from "./forms/form.js";
import { isPrompt } from "./forms/meaning.js";
import type { Rewrite } from "./rewrite.js";
import type { Vocabulary } from "./vocabulary.js";

const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{M}]+/gu) ?? [];
const wordsOf = (tokens: Token[]): string[] => marksOf(tokens).filter(isWord);
const phraseOf = (words: string[]): string => ` ${words.join(" ")} `;

/** What one author's code could print. */
class Texts {
  private readonly phrases: string[];
  private readonly words: Set<string>;

  constructor(private readonly literals: string[]) {
    this.phrases = literals.map((literal) => phraseOf(wordsIn(literal)));
    this.words = new Set(literals.flatMap((literal) => wordsIn(literal.toLowerCase())));
  }

  hasWords(words: string[]): boolean {
    return words.length > 0 && words.every((word) => this.words.has(word.toLowerCase()));
  }

  hasMarks(marks: string[]): boolean {
    return marks.every((mark) => this.literals.some((literal) => literal.includes(mark)));
  }

  hasPhrase(words: string[], { whole }: { whole: boolean }): boolean {
    const wanted = phraseOf(words);
    return words.length > 0 && this.phrases.some((phrase) => (whole ? phrase === wanted : phrase.includes(wanted)));
  }
}

const givenTexts = new WeakMap<Suite, Promise<Texts>>();

async function readGiven({ assignment: { starts = [], provided = [] } }: Suite): Promise<Texts> {
  const files = [...starts.flatMap((start) => (start?.unitTests ? [] : (start?.drivers ?? []))), ...provided];
  return new Texts(await literalsIn(files.map(({ path, bytes }) => ({ path, text: textOfFile(bytes) }))));
}

/** Knows who wrote a piece of an output. Only what the student's own code printed can be the student's form. */
export class Authors {
  private constructor(
    private readonly given: Texts,
    private readonly solution: Texts,
    /** Present where the instructor's code is in charge, and prints what the student's returns. */
    private readonly driven?: Texts,
  ) {}

  static async of(suite: Suite, project?: Project): Promise<Authors> {
    const given = givenTexts.get(suite) ?? readGiven(suite);
    givenTexts.set(suite, given);
    const isDriven = project && programsOf(project).some(({ entry }) => entry.isGiven);
    return new Authors(
      await given,
      new Texts((suite.proof?.solutionLiterals ?? []).filter((literal) => !isPrompt(literal))),
      isDriven ? new Texts(await literalsIn(ownSources(project))) : undefined,
    );
  }

  get isDriven(): boolean {
    return this.driven !== undefined;
  }

  /** Whether a rewrite touches nothing but the student's own words. */
  isOwnForm(rewrite: Rewrite, vocabulary: Vocabulary): boolean {
    return !this.touchesGivenText(rewrite) && !this.isAnotherAnswer(rewrite, vocabulary);
  }

  /** A driver's FAILED, its missing PASSED, and the None or the brackets that it prints for a value, are all verdicts. */
  private touchesGivenText({ from, to }: Rewrite): boolean {
    const { given, driven } = this;
    const [own, marks] = [wordsOf(from), marksOf(from).filter((mark) => !isNumber(mark))];
    if (own.length > 0) return given.hasPhrase(own, { whole: false }) || driven?.hasWords(own) === false;
    const dropsBrackets = marks.length === 0 && marksOf(to).some((mark) => /[()[\]{}'"]/.test(mark));
    return given.hasWords(wordsOf(to)) || (driven !== undefined && (dropsBrackets || !driven.hasMarks(marks)));
  }

  /** Words that no test expects and the solution holds are what it prints on some other input. */
  private isAnotherAnswer({ from, to }: Rewrite, vocabulary: Vocabulary): boolean {
    const expected = new Set(vocabulary.words.map((word) => word.toLowerCase()));
    const unexpected = wordsOf(from).filter((word) => !expected.has(word.toLowerCase()));
    if (wordsOf(to).length > 0) return this.solution.hasWords(unexpected);
    return unexpected.length > 0 && this.solution.hasPhrase(wordsOf(from), { whole: true });
  }
}
