# How long each scheme takes to stop real programs. The empty safepoints fall anywhere in them, where those of
# collections would follow their allocation. Their requester needs a processor too, so the workloads get one thread.
name: polling-stopping
workloads: [h2, lucene, xalan, ecj, antlr4, sunflow, jython, fop, batik, zxing, jgrapht, biojava]
threads: 1
axes:
  dispatch: [jit, tail-call]
  safepoint: [thread-flag, global-flag, guard-page, code-patch, every-op]
options: [-XX:SafepointRate=500]
heap: [256m]
invocations: 2
