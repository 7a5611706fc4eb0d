import type { Item } from "../model/assignment.js";
import type { SettingsFile } from "./settings.js";

/** The items of assignment.yaml that a person marks. They can be added to any assignment, a built-in one too. */
export function manualItemsIn({ settings, errorAt }: SettingsFile, others: Item<object>[]): Item<object>[] {
  const items = settings.rubric ?? [];
  return items.flatMap(({ id, title = id, points, manual, ...rest }, index) => {
    if (!manual) return [];
    const [key] = Object.keys(rest);
    if (key) throw errorAt(["rubric", index, key], "expected no cases or rules, since a person marks this item");
    if ([...others, ...items.slice(0, index)].some((other) => other.id === id))
      throw errorAt(["rubric", index, "id"], "another item has this id");
    return { id, title, points, manual, checks: [] };
  });
}
