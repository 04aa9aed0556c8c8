# Condemns every block.
# fails dense: Copying a full block
s/live >= BLOCK_WORDS \/ 2 || //
