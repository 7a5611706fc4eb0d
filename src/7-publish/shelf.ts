// What a class's programs printed can be gigabytes, so a large class keeps its long texts on disk.
import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Fields } from "../files/fields.js";
import { megabyte } from "../model/limits.js";
import type { SubmissionResult } from "../model/results.js";

const place = Symbol("place");

interface Shelved {
  [place]: { shelf: Shelf; start: number; length: number };
}

const longestKept = 40;
const closer = new FinalizationRegistry(closeSync);
const accessors = new Map<string, PropertyDescriptor>();

/** One for each field's name, so that a million shelved objects need no functions of their own. */
function accessorOf(key: string): PropertyDescriptor {
  const accessor = accessors.get(key) ?? {
    enumerable: true,
    configurable: true,
    get(this: Shelved): unknown {
      const { shelf, start, length } = this[place];
      return shelf.read(start, length)[key];
    },
    set(this: Shelved, value: unknown): void {
      Object.defineProperty(this, key, { value, writable: true });
    },
  };
  accessors.set(key, accessor);
  return accessor;
}

/** The file has no name, so no program can open it, and it is gone however this process ends. */
function openNameless(): number {
  const path = join(tmpdir(), `gridgrade-${randomUUID()}`);
  const file = openSync(path, "ax+", 0o600);
  unlinkSync(path);
  return file;
}

/**
 * A temporary file for examples and sources. A shelved object looks as it did, and reads a long field back each time
 * that it is asked for it. So whoever goes through a whole class must not collect such fields.
 */
export class Shelf {
  private file?: number;
  private size = 0;
  private last?: { start: number; fields: Fields };

  /** `room` is how many characters of results stay in memory, which is all that most classes have. */
  constructor(private room: number = 16 * megabyte) {}

  keep(result: SubmissionResult): SubmissionResult {
    const json = JSON.stringify(result);
    this.room -= json.length;
    // A string that was cut from a long one keeps all of that in memory, and a copy does not.
    const copy: SubmissionResult = JSON.parse(json);
    if (this.room >= 0) return copy;
    for (const attempt of [copy, ...(copy.otherAttempts ?? [])]) {
      const { automatic, verdicts, sources } = attempt;
      const lists = [attempt, automatic, verdicts?.handedIn, verdicts?.mended].flatMap((each) => [
        each?.findings ?? [],
        each?.checks ?? [],
      ]);
      for (const shown of lists.flat()) if (shown.example) shown.example = this.shelved(shown.example);
      attempt.sources = sources.map((source) => this.shelved(source));
    }
    return copy;
  }

  read(start: number, length: number): Fields {
    if (this.last?.start !== start) {
      const bytes = Buffer.alloc(length);
      readSync(this.opened(), bytes, 0, length, start);
      this.last = { start, fields: JSON.parse(inflateRawSync(bytes).toString()) };
    }
    return this.last.fields;
  }

  private shelved<T extends object>(value: T): T {
    const bytes = deflateRawSync(JSON.stringify(value), { level: 1 });
    writeFileSync(this.opened(), bytes);
    const shelved = Object.defineProperty({}, place, {
      value: { shelf: this, start: this.size, length: bytes.length },
    });
    this.size += bytes.length;
    for (const [key, field] of Object.entries(value)) {
      const isShort = typeof field !== "object" && String(field).length <= longestKept;
      const kept = { value: field, enumerable: true, configurable: true, writable: true };
      Object.defineProperty(shelved, key, isShort ? kept : accessorOf(key));
    }
    return shelved as T;
  }

  private opened(): number {
    if (this.file === undefined) {
      this.file = openNameless();
      closer.register(this, this.file);
    }
    return this.file;
  }
}
