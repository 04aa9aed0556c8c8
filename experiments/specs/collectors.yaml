# The collectors across heap sizes: lower-bound overhead, pauses, utilisation and latency. Every collector gets
# the same multiple of mark-compact's minimum, which is too little for two of them at first.
# `cupper-lab minheap` adds each collector's own minimum to the report.
name: collectors
workloads: [h2, lucene, tomcat, xalan, ecj, sunflow]
axes:
  gc: [generational, mark-sweep, copying, mark-compact, immix, concurrent]
minimum_heap_gc: mark-compact
heap: {from: 1.25x, to: 6x, count: 5}
exclude: [{gc: [copying, mark-sweep], heap: 1.25x}]
iterations: 2
measure: last-iteration
invocations: 3
