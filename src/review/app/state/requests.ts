import type { Download } from "../../api.js";

const unreachable =
  "The server does not answer. If it was stopped, run gridgrade review again and open the new address. What was shown as saved is safe.";

/** Calls the server. It rejects with words for the user. A body that is not a file is sent as JSON. */
export async function request<T>(route: string, query: Record<string, string>, body?: object): Promise<T | undefined> {
  const sent = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(`api/${route}?${new URLSearchParams(query)}`, sent).catch(() => {
    throw new Error(unreachable);
  });
  if (!response.ok) throw new Error(await response.text());
  return response.status === 204 ? undefined : response.json();
}

/** Has the server make a file, and the browser save it. */
export async function download(
  kind: string,
  query: Record<string, string> = {},
  upload: Blob = new Blob(),
): Promise<Download | undefined> {
  const made = await request<Download>("download", { kind, ...query }, upload);
  if (!made) return undefined;
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(made.base64), (byte) => byte.charCodeAt(0))]));
  Object.assign(document.createElement("a"), { href, download: made.name }).click();
  return made;
}
