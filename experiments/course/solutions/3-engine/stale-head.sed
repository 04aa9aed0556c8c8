# Keeps the Machine's head for the next instruction too.
# fails boots: To repeat it
/machine.head = 0;/d
