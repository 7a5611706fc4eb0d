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
