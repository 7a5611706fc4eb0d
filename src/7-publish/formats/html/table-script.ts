/** Sorts and searches the table, and keeps both in the history with what is open and scrolled, so that going back shows the same view. */
export const tableScript = `
const body = document.querySelector("#students tbody");
const search = document.querySelector("#search");
const headings = [...document.querySelectorAll("#students thead th")];
const plain = (text) => text.normalize("NFD").replace(/\\p{M}/gu, "").toLowerCase();
const rows = [...body.rows].map((row) => ({ row, text: plain([...[...row.cells].map((cell) => cell.textContent), row.dataset.words].join(" ")) }));
// A student is also found by what the page says of them further down.
const byLink = new Map(rows.map((each) => [each.row.querySelector("a").href, each]));
const blocks = [...document.querySelectorAll("details")];
for (const block of blocks) {
  const copy = block.cloneNode(true);
  for (const link of copy.querySelectorAll("a, .whose")) link.remove();
  const text = plain(copy.textContent);
  for (const { href } of block.querySelectorAll("a")) if (byLink.has(href)) (byLink.get(href).more ??= []).push(text);
}
const has = ({ text, more = [] }, word) => text.includes(word) || more.some((each) => each.includes(word));
const collator = new Intl.Collator(undefined, { numeric: true });
const view = { search: "", ...history.state };
function filter() {
  const whole = plain(view.search).trim();
  const words = rows.some((each) => has(each, whole)) ? [whole] : whole.split(/\\s+/);
  const isInTable = (word) => rows.some(({ text }) => text.includes(word));
  const tests = words.map((word) => (isInTable(word) ? ({ text }) => text.includes(word) : (each) => has(each, word)));
  for (const each of rows) each.row.hidden = !tests.every((test) => test(each));
  document.querySelector("#shown").textContent = rows.filter(({ row }) => !row.hidden).length;
}
function sort() {
  for (const other of headings) other.removeAttribute("aria-sort");
  headings[view.column].ariaSort = view.sign > 0 ? "ascending" : "descending";
  const keyed = rows.map(({ row }) => ({ row, cell: row.cells[view.column] })).map(({ row, cell }) => ({ row, text: cell.textContent, score: cell.dataset.score }));
  keyed.sort((a, b) => view.sign * (a.score ? a.score - b.score : collator.compare(a.text, b.text)));
  body.replaceChildren();
  body.append(...keyed.map(({ row }) => row));
}
const keep = (change) => history.replaceState(Object.assign(view, change), "");
search.addEventListener("input", () => { keep({ search: search.value }); filter(); });
headings.forEach((heading, column) => heading.addEventListener("click", () => { keep({ column, sign: heading.ariaSort === "ascending" ? -1 : 1 }); sort(); }));
addEventListener("hashchange", () => keep({}));
search.value = view.search;
filter();
if (view.sign) sort();
const panes = [document.scrollingElement, ...document.querySelectorAll(".scrolls")];
addEventListener("click", () => keep({ open: blocks.map(({ open }) => open), tops: panes.map(({ scrollTop }) => scrollTop) }), true);
if (view.open && performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
  history.scrollRestoration = "manual";
  blocks.forEach((block, at) => { block.open = view.open[at]; });
  panes.forEach((pane, at) => { pane.scrollTop = view.tops[at]; });
}
`;
