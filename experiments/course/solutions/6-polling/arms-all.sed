# Raises every flag.
# fails selective: raised 43 flags
s/armed ? is_running : thread->poll_requested/true/
