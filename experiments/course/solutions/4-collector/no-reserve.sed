# Keeps no room for the copies.
# fails fragments: room to copy into
s|pages_limit() / 8|0|
