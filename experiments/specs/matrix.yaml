# Every combination of three collectors, dispatchers and polling schemes: 27 configurations and 810 runs.
name: matrix
workloads: [h2, lucene, xalan, ecj, antlr4, sunflow]
size: default
axes:
  gc: [mark-sweep, copying, generational]
  dispatch: [switch, computed-goto, direct-threaded]
  safepoint: [global-flag, thread-flag, guard-page]
heap: [256m]
invocations: 5
