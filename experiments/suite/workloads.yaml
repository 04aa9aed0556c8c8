# What each workload needs. The build, the `run` script and the lab all read this file.
# `run` reads it with awk, so lists keep this layout: one unquoted item a line, without spaces.

h2:
  description: Loads an in-memory SQL database and runs TPC-C-like transactions on it
  classpath:
    - /usr/share/java/h2.jar
  jvm_options: []
  packages:
    - libh2-java

lucene:
  description: Indexes generated articles and answers parsed queries
  classpath:
    - /usr/share/java/lucene-core-8.7.0.jar
    - /usr/share/java/lucene-analyzers-common-8.7.0.jar
    - /usr/share/java/lucene-queryparser-8.7.0.jar
  jvm_options: []
  packages:
    - liblucene8-java

xalan:
  description: Transforms books to HTML and ledgers to reports with XSLT
  classpath:
    - /usr/share/java/xalan2.jar
    - /usr/share/java/serializer.jar
    - /usr/share/java/xercesImpl.jar
  jvm_options: []
  packages:
    - libxalan2-java
    - libxerces2-java

ecj:
  description: Compiles a generated Java project with the Eclipse compiler
  classpath:
    - /usr/share/java/eclipse-jdt-core.jar
  jvm_options: []
  packages:
    - libeclipse-jdt-core-java

antlr4:
  description: Analyses a grammar, generates its parser and parses a Java project
  classpath:
    - /usr/share/java/antlr4.jar
    - /usr/share/java/antlr4-runtime.jar
    - /usr/share/java/antlr3-runtime.jar
    - /usr/share/java/stringtemplate4.jar
  jvm_options: []
  packages:
    - antlr4
    - libantlr4-runtime-java
    - libantlr3-runtime-java
    - libstringtemplate4-java

sunflow:
  description: Ray-traces a landscape with glass, mirrors and global illumination
  classpath:
    - /usr/share/java/sunflow.jar
  jvm_options: []
  packages:
    - libsunflow-java
