import { useLayoutEffect, useState } from "preact/hooks";
import type { StudentView, TestView } from "../../api.js";
import { holdKeysWhile } from "./key-queue.js";
import { request } from "./requests.js";
import { useReview } from "./review.js";

interface Views {
  student: StudentView;
  test: TestView;
}

interface Kept {
  version: string;
  view?: unknown;
  isLoaded?: boolean;
  loaded: Promise<void>;
}

const mostKept = 50;
const kept = new Map<string, Kept>();

/** An earlier version stays on show until the new one has come. */
function load(route: string, query: Record<string, string>, version: string): Kept {
  const key = JSON.stringify([route, query]);
  const earlier = kept.get(key);
  kept.delete(key);
  const entry: Kept =
    earlier?.version === version
      ? earlier
      : {
          version,
          view: earlier?.view,
          loaded: request(route, query).then(
            (view) => {
              Object.assign(entry, { view, isLoaded: true });
            },
            () => {
              entry.version = "";
            },
          ),
        };
  kept.set(key, entry);
  if (kept.size > mostKept) kept.delete(kept.keys().next().value ?? "");
  return entry;
}

/** One student or test. Those that are likely to come next are fetched ahead, so that a key shows them at once. */
export function useView<R extends keyof Views>(
  route: R,
  id: string,
  ahead: (string | undefined)[] = [],
  more: Record<string, string> = {},
): Views[R] | undefined {
  const { overview, names } = useReview();
  const [, redraw] = useState({});
  const entry = load(route, { id, names, ...more }, overview.version);
  const { view } = entry;
  useLayoutEffect(() => {
    if (!entry.isLoaded) holdKeysWhile("loading", entry.loaded);
    entry.loaded.then(() => {
      if (entry.view !== view) redraw({});
      for (const next of ahead) if (next !== undefined) load(route, { id: next, names }, overview.version);
    });
  }, [entry]);
  return view as Views[R] | undefined;
}
