# Never takes a slow path, and so retries for ever.
# fails boots: did not end within
/take_slow_path/d
