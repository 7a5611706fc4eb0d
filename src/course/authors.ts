// Finds the students on the roster whose work each submission is. Where that is in doubt, nobody gets it or a zero.
import { handedIn, scoredIdsOf } from "../6-class/teams.js";
import { lettersOf, namesAgree } from "../7-publish/formats/gradebook/names.js";
import { idKey } from "../files/csv.js";
import { groupBy } from "../model/group-by.js";
import type { Results, SubmissionResult } from "../model/results.js";
import type { Person, Platform } from "../model/submission.js";
import type { Directory, Enrolled } from "./roster.js";

export interface Authors {
  /** By the id that the download has: a submission's, or a member's where it lists them. */
  byId: Map<string, Enrolled[]>;
  /** Those whom the roster lacks, each with the students who may be meant. */
  strangers: (Person & { maybe: Enrolled[] })[];
}

/** Their downloads have numbers that no gradebook has, and that may equal a student's by chance. */
const knownByName: Platform[] = ["moodle", "moodle-vpl", "brightspace"];

/** A result that is a student's, with the id under which it has them. */
export interface Owned {
  id: string;
  result: SubmissionResult;
}

export function resultsByStudent({ submissions }: Results, { byId }: Authors): Map<Enrolled, Owned[]> {
  const owned = submissions.flatMap((result) =>
    scoredIdsOf(result).flatMap((id) => (byId.get(id) ?? []).map((student) => ({ student, id, result }))),
  );
  return groupBy(owned, ({ student }) => student);
}

/** Gives each submission to those of its author's group who handed in none. */
export function withGroupMates({ byId, strangers }: Authors, roster: Directory): Authors {
  const authors = new Set([...byId.values()].flat());
  const withMates = (some: Enrolled[]): Enrolled[] => [
    ...new Set([...some, ...some.flatMap(({ team }) => roster.inTeam(team)).filter((mate) => !authors.has(mate))]),
  ];
  return { strangers, byId: new Map([...byId].map(([id, some]) => [id, withMates(some)])) };
}

export class AuthorFinder {
  private readonly byLetters: Map<string, Enrolled[]>;
  private readonly byName = new Map<string, Enrolled[]>();

  constructor(
    private readonly roster: Directory,
    private readonly aliases: Map<string, Enrolled[]> = new Map(),
  ) {
    this.byLetters = groupBy(roster.students, ({ name }) => lettersOf(name));
  }

  authorsOf({ submissions, platform }: Results): Authors {
    const authors: Authors = { byId: new Map(), strangers: [] };
    for (const { id, student } of handedIn(submissions)) {
      const unlisted = [{ id, name: student.name ?? student.group }];
      for (const person of student.members?.length ? student.members : unlisted) {
        const { sure, maybe } = this.find(person, platform);
        if (sure.length > 0) authors.byId.set(person.id, sure);
        else authors.strangers.push({ ...person, maybe });
      }
    }
    return authors;
  }

  withId(id: string, platform: Platform): Enrolled[] {
    // Canvas's own ids may well equal someone else's student number.
    return this.roster.withId(id, platform === "canvas" && this.roster.isCanvas ? 1 : undefined);
  }

  private find({ id, name = "", email = "" }: Person, platform: Platform): Record<"sure" | "maybe", Enrolled[]> {
    const goesByName = knownByName.includes(platform) && name !== "";
    const aliased = [goesByName ? name : id, email, name].flatMap((key) => this.aliases.get(idKey(key)) ?? []);
    if (aliased.length > 0) return { sure: [...new Set(aliased)], maybe: [] };
    const withId = [...new Set([...this.withId(id, platform), ...this.roster.withId(email)])];
    const agreeing = withId.filter((student) => !name || !student.name || namesAgree(student.name, name));
    if (agreeing.length === 1) return { sure: agreeing, maybe: [] };
    const team = this.roster.inTeam(name || id);
    if (team.length > 0) return { sure: team, maybe: [] };
    const named = this.named(name);
    if (goesByName) return named.length === 1 ? { sure: named, maybe: [] } : { sure: [], maybe: named };
    return { sure: [], maybe: [...new Set([...withId, ...named])] };
  }

  private named(name: string): Enrolled[] {
    if (name === "") return [];
    const agrees = (student: Enrolled): boolean => student.name !== "" && namesAgree(student.name, name);
    const exact = this.byLetters.get(lettersOf(name))?.filter(agrees) ?? [];
    if (exact.length > 0) return exact;
    // A middle name may be missing, and only going through the whole roster finds that.
    const named = this.byName.get(name) ?? this.roster.students.filter(agrees);
    this.byName.set(name, named);
    return named;
  }
}
