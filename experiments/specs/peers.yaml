# Cupper's defaults beside HotSpot's interpreters, with the same heap. Times are relative to Cupper's, so
# a peer at 1.3 takes 1.3 times as long. Set JDK25_HOME and JDK17_HOME to the homes of the two JDKs.
name: peers
workloads: [h2, lucene, xalan, ecj, antlr4, sunflow]
size: default
heap: [256m]
baselines:
  - name: hotspot25-xint
    java: ${JDK25_HOME}/bin/java
    options: [-Xint, -XX:+UseSerialGC]
  - name: hotspot17-xint
    java: ${JDK17_HOME}/bin/java
    options: [-Xint, -XX:+UseSerialGC]
invocations: 5
