# Keeps half free, as a semispace does.
# fails full: reserve too large
s|pages_limit() / 8|pages_limit() / 2|
