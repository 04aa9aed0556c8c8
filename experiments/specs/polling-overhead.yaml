# What polls cost when none fires: each scheme against `none`, in the JIT and in the fastest interpreter. That
# baseline needs a collector that never collects, and so a heap that holds all that a workload allocates. The
# options keep page faults and the compiler thread's timing out of the iteration.
name: polling-overhead
workloads: [h2, lucene, xalan, ecj, antlr4, sunflow, jython, fop, batik, zxing, jgrapht, biojava, tomcat]
axes:
  gc: [none]
  dispatch: [jit, tail-call]
  safepoint: [none, thread-flag, global-flag, guard-page, code-patch, every-op]
options: [-XX:+AlwaysPreTouch, -Xbatch]
heap: [384m]
measure: last-iteration
invocations: 4
