import type { Check } from "../model/assignment.js";
import type { CheckOutcome } from "../model/evaluation.js";
import type { Judgement } from "./judgement.js";

/** Sets of findings, of which each accounts for a whole failure. */
type Accounts = string[][];

const nothingToAccountFor: Accounts = [[]];

function distinct(accounts: Accounts): Accounts {
  return [...new Map(accounts.map((ids) => [ids.join(), ids])).values()];
}

/** What accounts for two failures at once. */
function ofBoth(one: Accounts, other: Accounts): Accounts {
  return distinct(one.flatMap((ids) => other.map((more) => [...new Set([...ids, ...more])])));
}

/** What a check had to wait for. Of each list, one check would have been enough. */
async function awaitedBy(check: Check<object>, judgement: Judgement): Promise<string[][]> {
  const { needsAny } = check;
  const awaited = needsAny && (await judgement.strict.isGated(check)) ? [needsAny] : [];
  for (const look of await judgement.activeLooks(check))
    awaited.push(...(await judgement.strict.unmetNeeds(look)).map((id) => [id]));
  return awaited;
}

/**
 * A check that waits for a failed one is excused along with that, if it has nothing else against it. The costs decide
 * whether it is, so its accounts take in those of what it waits for.
 */
export async function withAccountsOfNeeds(outcomes: CheckOutcome[], judgement: Judgement): Promise<CheckOutcome[]> {
  const { checks, sourceFaults } = judgement.facts;
  const byId = new Map(outcomes.map((outcome) => [outcome.id, outcome]));

  const accountsOf = async (id: string): Promise<Accounts | undefined> => {
    const [check, own] = [checks.get(id), byId.get(id)?.accounts];
    const awaited = check && (await judgement.strict.state(id)) !== "passed" ? await awaitedBy(check, judgement) : [];
    if (!check || awaited.length === 0) return own;
    // A source rule needs no run, so it can be judged whatever is wrong with the tests.
    const holds = check.source ? !sourceFaults.has(id) : (await judgement.state(id)) === "passed";
    let all = holds ? nothingToAccountFor : own;
    for (const ids of awaited)
      all &&= ofBoth(
        all,
        (await Promise.all(ids.map(accountsOf))).flatMap((accounts) => accounts ?? []),
      );
    return holds && all ? distinct([...(own ?? []), ...all]) : all;
  };

  const accounted: CheckOutcome[] = [];
  for (const outcome of outcomes) {
    const accounts = await accountsOf(outcome.id);
    accounted.push(accounts ? { ...outcome, accounts } : outcome);
  }
  return accounted;
}
