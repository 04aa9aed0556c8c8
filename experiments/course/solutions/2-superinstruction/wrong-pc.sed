# Leaves pc at the first part when a later one fails.
# fails edges: To repeat it
s/go_to(m, part);/(void)part;/
