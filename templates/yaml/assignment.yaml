format: 1
title: Row sums
solution: solution.js # `gridgrade generate` runs it to write each case's stdout.txt
compare: default # or exact, tokens, ignore-prompts
rubric:
  - id: samples
    title: The handout's sample
    points: 40
    cases: [sample]
  - id: others
    title: Other grids
    points: 60
    cases: ["*"] # every case that no earlier item took
costs: # a right answer in the wrong form costs this once; delete a line, and such tests are lost as usual
  syntax-slip: 10 # a slip that keeps a nearly right program from building
  one-slip: 15 # any other slip
  wording: 5
  extra-output: 5
  number-format: 5
  spacing: 5
  orientation: 10
