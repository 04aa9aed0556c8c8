# Gives a long one local.
# fails local: a long takes two
s/local: 3/local: 2/
