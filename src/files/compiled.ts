/** ELF, Mach-O, a Java class, an archive of objects, and WebAssembly. */
const marks = /^(7f454c46|c[ef]faedfe|cafebabe|213c617263683e|0061736d)/;

/** Whether a file is compiled code, and so may be somebody's solution whatever it is called. */
export function isCompiled(path: string, bytes: Uint8Array): boolean {
  return marks.test(Buffer.from(bytes.subarray(0, 8)).toString("hex")) || /\.(py[co]|jar|exe|dll)$/i.test(path);
}
