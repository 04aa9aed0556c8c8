# The interpreters beside Zero, OpenJDK's portable one. Debian has it for JDK 17, in openjdk-17-jre-zero.
name: zero
workloads: [h2, lucene, xalan, ecj, antlr4, sunflow]
axes:
  dispatch: [tail-call, switch]
heap: [256m]
baselines:
  - {name: zero, options: [-zero, -XX:+UseSerialGC]}
invocations: 2
