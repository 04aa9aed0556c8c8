# Leaves the large objects marked, so that the second trace skips them.
# fails stress: heap verifier
/The second trace marks afresh/d
