format: 1
title: The sum up to a number
solution: solution.py
calls: calls.txt
costs: { syntax-slip: 10, one-slip: 15 }
late: { due: 2027-02-10 23:59, zone: UTC, percentPerDay: 10 }
