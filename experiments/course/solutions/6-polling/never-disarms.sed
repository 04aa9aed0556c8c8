# Lowers only the flags of running threads.
# fails stops: did not end within
s/armed ? is_running : thread->poll_requested/is_running/
