format: 1
title: Counting passes
solution: solution.py
calls: calls.txt
costs: { syntax-slip: 10, one-slip: 15 }
late: { due: 2027-02-03 23:59, zone: UTC, percentPerDay: 10 }
