# Goes in .github/workflows/ of each student's repository. Replace YOUR-COURSE with your organisation.
name: Check
on: push
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          path: submission
          persist-credentials: false
      # Only for an assignment of your own. Students can read it, so give them the one from `pack --for student`.
      - uses: actions/checkout@v5
        with:
          repository: YOUR-COURSE/assignments
          path: course
          persist-credentials: false
      # Your copy of the gridgrade repository.
      - uses: YOUR-COURSE/gridgrade@main
        with:
          assignment: course/week-3
          path: submission
          min-score: "70"
