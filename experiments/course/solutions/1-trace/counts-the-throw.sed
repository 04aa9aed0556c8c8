# Counts the division that throws.
# fails divisions: leave out the one
s/divisions: 5/divisions: 6/
