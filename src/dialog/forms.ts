import type { Line } from "./errand.js";

const separators = [" ", ",", ", "];

function ordersOf<T>(items: T[]): T[][] {
  if (items.length <= 1) return [items];
  return items.flatMap((item, at) => ordersOf(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));
}

/**
 * The ways in which a program may take what the handout has on these lines, the handout's own first. The lines may come
 * in any order, be split into one for each field, or be joined into one. Fields within a line keep their order.
 */
export function formsOf(lines: string[][]): Line[][] {
  const forms = separators.flatMap((separator) =>
    ordersOf(lines)
      .flatMap((order) => [order, order.flat().map((field) => [field]), [order.flat()]])
      .map((form) => form.map((fields) => ({ fields, separator: fields.length > 1 ? separator : " " }))),
  );
  return [...new Map(forms.map((form) => [JSON.stringify(form), form])).values()];
}
