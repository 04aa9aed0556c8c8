# Does not look at the value.
# fails old: should call it 0 times
s/ && is_young(value)//
