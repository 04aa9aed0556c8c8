# Cupper beside the HotSpot of its host JDK, on the same class library and in the same heap. Times are relative to
# those of Cupper's defaults. HotSpot has Serial, which is its quickest collector on few cores.
name: peers
workloads: [h2, lucene, xalan, ecj, antlr4, sunflow, jython, fop, batik, zxing, jgrapht, biojava, tomcat]
size: default
axes:
  dispatch: [jit, tail-call, direct-threaded]
heap: [256m]
baselines:
  - {name: hotspot-xint, options: [-Xint, -XX:+UseSerialGC]}
  - {name: hotspot-c1, options: [-XX:TieredStopAtLevel=1, -XX:+UseSerialGC]}
  - {name: hotspot-c2, options: [-XX:+UseSerialGC]}
invocations: 3
