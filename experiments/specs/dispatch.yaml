# Every engine at every translation level, on workloads that the superinstructions were not chosen from.
name: dispatch
workloads: [lucene, ecj, batik, fop, biojava]
size: default
axes:
  dispatch: all
  translation: all
heap: [256m]
invocations: 3
