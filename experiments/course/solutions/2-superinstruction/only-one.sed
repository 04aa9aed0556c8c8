# Stops at one superinstruction.
# fails budget: takes 5 dispatches
s/ *FUSED_2(X, iadd, iadd_constant)//
