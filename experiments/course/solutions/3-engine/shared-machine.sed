# Shares one Machine among all calls and threads.
# fails programs: To repeat it
s/Machine machine = /static Machine machine; machine = /
