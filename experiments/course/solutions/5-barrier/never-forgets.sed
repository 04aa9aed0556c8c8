# Leaves the bit set, so that an object is remembered only once in its life.
# fails sound: heap verifier
/atomic_fetch_and/d
