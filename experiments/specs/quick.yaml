# A first look at every module, in a few minutes: this is what `./dev sweep` runs. It changes one axis at
# a time around the VM's defaults, which makes 7 configurations and 168 runs. Start-up is a large share of
# a small run, so draw conclusions from matrix.yaml instead.
name: quick
workloads: [h2, lucene, xalan, ecj, antlr4, sunflow]
size: small
axes:
  gc: [mark-sweep, copying, generational]
  dispatch: [switch, computed-goto, direct-threaded]
  safepoint: [global-flag, thread-flag, guard-page]
design: one-at-a-time
heap: [64m]
invocations: 4
timeout: 60s
