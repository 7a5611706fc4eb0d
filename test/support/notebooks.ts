/** A notebook's JSON. A cell is its code, or a whole cell of the format. */
export function notebook(cells, metadata = { kernelspec: { name: "python3", language: "python" } }) {
  const code = (source) => ({ cell_type: "code", source: source.split(/(?<=\n)/), outputs: [{ text: "stored" }] });
  return JSON.stringify(
    { cells: cells.map((cell) => (typeof cell === "string" ? code(cell) : cell)), metadata },
    null,
    1,
  );
}

export const prose = { cell_type: "markdown", source: "print('only prose')" };
