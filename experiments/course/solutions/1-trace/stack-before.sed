# Reads a line as the stack before its bytecode.
# fails stack: It is not
s/462, 147/462, 1071, 462/
