# Checks only the upper end of an index.
# fails edges: To repeat it
s/ || index < 0//
