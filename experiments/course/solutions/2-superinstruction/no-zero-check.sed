# Divides without a check.
# fails edges: SIGFPE
/slow_division_by_zero/d
