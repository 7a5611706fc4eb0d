format: 1
title: Long words
solution: solution.py
calls: calls.txt
costs: { syntax-slip: 10, one-slip: 15 }
late: { due: 2027-02-17 23:59, zone: UTC, percentPerDay: 10 }
