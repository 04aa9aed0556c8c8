# Does not compile.
# fails fuses: does not build
s/share + 1);/share + 1)/
