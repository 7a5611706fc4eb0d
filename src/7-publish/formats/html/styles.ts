export const styles = `
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1b2230; --soft: #566074; --line: #d9dde5;
  --code: #f3f5f8; --accent: #2456c4; --good: #17703a; --bad: #b3261e; --mark: #ffe2de; --warn: #7a4b00; --tint: #fff3d9; }
@media screen and (prefers-color-scheme: dark) { :root { --page: #11151c; --card: #1a202a; --ink: #e7ebf2; --soft: #a3adbf;
  --line: #333c4b; --code: #12171f; --accent: #8db1ff; --good: #6fd394; --bad: #ff9c93; --mark: #55211d; --warn: #f5c76d; --tint: #3a2e12; } }
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 68rem; margin: 0 auto; padding: 1.5rem 1rem 3rem; }
main.narrow { max-width: 54rem; }
header { display: flex; flex-wrap: wrap; gap: .5rem 2rem; align-items: end; justify-content: space-between; margin-bottom: 1rem; }
h1 { margin: 0; font-size: 1.7rem; line-height: 1.2; }
h2 { margin: 0 0 .75rem; font-size: 1.05rem; }
h3 { margin: 1rem 0 .25rem; font-size: .8rem; color: var(--soft); }
p { margin: .4rem 0; }
a { color: var(--accent); }
section { min-width: 0; margin-bottom: 1rem; padding: 1rem 1.25rem; background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
.soft { color: var(--soft); } .good { color: var(--good); } .bad { color: var(--bad); }
.figures { display: flex; flex-wrap: wrap; gap: .5rem 2rem; margin: 0; }
.figures dt { color: var(--soft); font-size: .8rem; } .figures dd { margin: 0; font-size: 1.6rem; font-weight: 650; line-height: 1.2; }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 17rem), 1fr)); gap: 0 1rem; }
.columns > * { min-width: 0; }
.notice { background: var(--tint); }
.badge { padding: .05rem .5rem; border: 1px solid; border-radius: 1rem; font-size: .8rem; font-weight: 600; }
td .badge { white-space: nowrap; }
.badge.review { color: var(--warn); background: var(--tint); }
.heading { display: flex; flex-wrap: wrap; gap: 0 1rem; align-items: baseline; justify-content: space-between; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .4rem .5rem; border-top: 1px solid var(--line); text-align: left; vertical-align: top; }
tr:first-child > * { border-top: 0; } thead th { border-bottom: 2px solid var(--line); white-space: nowrap; }
tbody th { font-weight: inherit; }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.quoted { padding: 0 .25em; background: var(--code); border: 1px solid var(--line); border-radius: 4px; white-space: pre-wrap; }
pre { margin: 0; padding: .6rem .75rem; overflow-x: auto; background: var(--code); border: 1px solid var(--line); border-radius: 6px;
  font: 13px/1.45 ui-monospace, Menlo, Consolas, monospace; tab-size: 4; white-space: pre-wrap; }
samp { font: inherit; }
pre .row, pre.source { white-space: pre; }
pre::-webkit-scrollbar { height: 8px; } pre::-webkit-scrollbar-thumb { background: var(--soft); border-radius: 4px; }
pre.grid { font-size: 15px; }
mark { color: var(--bad); background: var(--mark); font-weight: 700; text-decoration: underline 2px; text-underline-offset: 3px; }
mark:empty { padding-left: .6em; box-shadow: 0 2px var(--bad); }
kbd { color: var(--accent); font: inherit; font-weight: 700; text-decoration: underline dotted; }
.source span { display: block; min-height: 1lh; counter-increment: line; }
.source span::before { content: counter(line); display: inline-block; width: 3ch; margin-right: 2ch; color: var(--soft); text-align: right; }
.source b { display: block; margin-top: .5rem; color: var(--soft); counter-set: line 0; }
.source .at { background: var(--mark); } .source .at::before { content: "> " counter(line); width: 5ch; margin-left: -1ch; margin-right: 1ch; font-weight: 700; }
.source small { display: block; margin: .15rem 0 .35rem 5ch; padding: .3rem .6rem; color: var(--warn); background: var(--tint); border-radius: 6px; font: 13px/1.4 system-ui, sans-serif; white-space: normal; }
.source small.comment { color: var(--ink); background: var(--card); border: 1px solid var(--accent); border-left-width: 4px; }
.words, .source small.comment { white-space: pre-line; }
details { margin-top: .6rem; } summary { cursor: pointer; }
.histogram { display: flex; gap: 4px; align-items: end; height: 13rem; margin: 0; padding: 0; font-size: .75rem; text-align: center; }
.histogram li { display: flex; flex: 1; flex-direction: column; justify-content: end; height: 100%; white-space: nowrap; min-width: 0; }
.bar { display: block; min-height: 1px; background: var(--accent); border-radius: 3px; print-color-adjust: exact; }
.track { width: 35%; vertical-align: middle; } .track .bar { height: .6rem; }
.rates th, .rates td { padding: .2rem .4rem; border: 0; }
input { width: min(100%, 18rem); padding: .4rem .6rem; color: inherit; background: var(--code); border: 1px solid var(--line); border-radius: 6px; font: inherit; }
th button { padding: 0; color: inherit; background: none; border: 0; font: inherit; cursor: pointer; }
th[aria-sort=ascending] button::after { content: " ▲"; } th[aria-sort=descending] button::after { content: " ▼"; }
nav { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; margin-bottom: 1rem; }
@media screen { .scrolls { max-height: 60vh; overflow-y: auto; } .scrolls thead th { position: sticky; top: 0; background: var(--card); } }
#students { table-layout: fixed; } #students th:nth-child(2) { width: 6.5rem; }
@media (max-width: 40rem) { section { padding: .75rem; } pre { padding: .5rem; font-size: 11px; } pre.grid { font-size: 12px; } #students { font-size: .85rem; } #students th:nth-child(2) { width: 4rem; } th, td { padding: .4rem .25rem; } }
@media print { body { background: none; font-size: 11pt; } main { padding: 0; } input { display: none; } pre.source { white-space: pre-wrap; }
  tr, .columns { break-inside: avoid; } details::details-content { content-visibility: visible; } }
`;
