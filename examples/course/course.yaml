# A small, invented course with model-written programs. From the repository's folder:
#   gridgrade term examples/course/course.yaml --grade
format: 1
title: An example course
roster: roster.csv
slipDays: 2
assignments:
  - { results: reports/week-1, weight: 1, assignment: week-1, class: week-1/download }
  - { results: reports/week-2, weight: 1, assignment: week-2, class: week-2/download }
  - { results: reports/week-3, weight: 2, assignment: week-3, class: week-3/download }
extensions:
  - { student: c, assignment: week-2, until: 2027-02-13 23:59 }
excused:
  - { student: e, assignment: week-2 }
