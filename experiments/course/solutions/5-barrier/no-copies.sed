# Forgets System.arraycopy.
# fails copies: heap verifier
/i < count/d
