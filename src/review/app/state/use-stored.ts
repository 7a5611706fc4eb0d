import { useLayoutEffect, useState } from "preact/hooks";

/** State that outlasts a reload of this browser tab. */
export function useStored<T>(key: string, initial: T): [T, (change: (value: T) => T) => void] {
  const [value, change] = useState<T>(() => JSON.parse(sessionStorage.getItem(key) ?? "null") ?? initial);
  useLayoutEffect(() => sessionStorage.setItem(key, JSON.stringify(value)), [key, value]);
  return [value, change];
}
