# Clears the whole word of state.
# fails sound: another identity hash
s/~(uint32_t)STATE_REMEMBERED/0/
