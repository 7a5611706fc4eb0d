// A list reaches C as a pointer and a length. This says which parameter is which.
import type { Parameter } from "../../model/calls.js";

/** For each parameter: the argument that it takes, or whose length it takes. */
export type Fit = { argument: number; isLength?: boolean }[];

const isPointer = ({ type }: Parameter): boolean => /[*\]]( ?const)?$/.test(type);
const isCount = (parameter: Parameter): boolean =>
  !isPointer(parameter) &&
  /\b(int|long|short|unsigned|\w*size_t|u?int\d+_t)\b/.test(parameter.type) &&
  !parameter.type.includes("<");
const namedAsLength = /^(n|m|sz|\w*(len|length|size|count)|n(um)?_?[a-z]*s)\d?$/i;
const namedAsOther = /^(x|k|key|target|val|value|threshold|limit|index|pos)$/i;

function subsets(places: number[], size: number): number[][] {
  if (size === 0) return [[]];
  return places.flatMap((place, at) => subsets(places.slice(at + 1), size - 1).map((rest) => [place, ...rest]));
}

/** `areLists` says it of each argument. Nothing if the parameters cannot take that many. */
export function fitOf(parameters: Parameter[], areLists: boolean[]): Fit | undefined {
  const required = parameters.filter(({ isOptional }) => !isOptional).length;
  const pointers = parameters.flatMap((parameter, at) => (isPointer(parameter) ? at : []));
  const extra = Math.max(0, required - areLists.length);
  const taken = parameters.slice(0, areLists.length + extra);
  if (taken.length < areLists.length || extra > pointers.length) return undefined;
  const counts = taken.flatMap((parameter, at) => (isCount(parameter) ? at : []));
  const fits = subsets(counts, extra).flatMap((lengths) => {
    const others = taken.flatMap((_, at) => (lengths.includes(at) ? [] : at));
    const owners = pointers.filter((at) => areLists[others.indexOf(at)] || !areLists.includes(true));
    const ownerOf = (length: number): number | undefined =>
      owners.length === extra ? owners[lengths.indexOf(length)] : (owners.findLast((at) => at < length) ?? owners[0]);
    if (lengths.some((length) => ownerOf(length) === undefined)) return [];
    const worth = (length: number): number => {
      const [name = "", distance] = [taken[length]?.name, length - (ownerOf(length) ?? 0)];
      return (
        (distance === 1 ? 3 : distance === -1 ? 1 : 0) +
        (namedAsLength.test(name) ? 1.5 : namedAsOther.test(name) ? -3 : 0)
      );
    };
    const fit = taken.map((_, at) =>
      lengths.includes(at)
        ? { argument: others.indexOf(ownerOf(at) ?? 0), isLength: true }
        : { argument: others.indexOf(at) },
    );
    return { fit, worth: lengths.reduce((sum, length) => sum + worth(length), 0) };
  });
  return fits.sort((a, b) => b.worth - a.worth)[0]?.fit;
}
