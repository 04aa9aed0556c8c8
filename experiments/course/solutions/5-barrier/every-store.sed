# Remembers at every store.
# fails once: 25000 times
s/) remember_once(holder)/) remember(holder)/
