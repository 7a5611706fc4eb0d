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
      # Only for an assignment of your own. Students can read this repository, so commit to it only the folder
      # that `gridgrade pack week-3 --for student` writes.
      - uses: actions/checkout@v5
        with:
          repository: YOUR-COURSE/assignments
          path: course
          persist-credentials: false
      # Your copy of the gridgrade repository.
      - uses: YOUR-COURSE/gridgrade@main
        with:
          assignment: course/week-3-student/assignment
          path: submission
          min-score: "70"
