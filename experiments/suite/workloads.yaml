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

jython:
  description: Compiles and runs Python programs
  classpath:
    - /usr/share/java/jython.jar
  jvm_options: []
  packages:
    - jython

fop:
  description: Lays out XSL-FO reports and renders them as PDF
  classpath:
    - /usr/share/java/fop.jar
    - /usr/share/java/xmlgraphics-commons.jar
    - /usr/share/java/commons-io.jar
    - /usr/share/java/commons-logging.jar
    - /usr/share/java/batik-all.jar
    - /usr/share/java/xml-apis-ext.jar
  jvm_options:
    - -Djava.awt.headless=true
  packages:
    - libfop-java
    - libxmlgraphics-commons-java
    - libcommons-io-java
    - libcommons-logging-java
    - libbatik-java
    - libxml-commons-external-java

batik:
  description: Styles and rasterises SVG maps
  classpath:
    - /usr/share/java/batik-all.jar
    - /usr/share/java/xmlgraphics-commons.jar
    - /usr/share/java/xml-apis-ext.jar
  jvm_options:
    - -Djava.awt.headless=true
  packages:
    - libbatik-java
    - libxmlgraphics-commons-java
    - libxml-commons-external-java

zxing:
  description: Encodes barcodes and reads them back from noisy images
  classpath:
    - /usr/share/java/core.jar
  jvm_options: []
  packages:
    - libzxing-core-java

jgrapht:
  description: Runs path, flow and ranking algorithms on road and social networks
  classpath:
    - /usr/share/java/jgrapht-core.jar
    - /usr/share/java/jheaps.jar
  jvm_options: []
  packages:
    - libjgrapht-java
    - libjheaps-java

biojava:
  description: Parses, translates and aligns families of genes
  classpath:
    - /usr/share/java/biojava6-core.jar
    - /usr/share/java/biojava6-alignment.jar
    - /usr/share/java/slf4j-api.jar
    - /usr/share/java/slf4j-nop.jar
  jvm_options: []
  packages:
    - libbiojava6-java
    - libslf4j-java

tomcat:
  description: Serves a web shop with sessions to HTTP clients on the loopback interface
  classpath:
    - /usr/share/java/tomcat10-embed-core.jar
    - /usr/share/java/jakarta-annotation-api.jar
  jvm_options: []
  packages:
    - libtomcat10-embed-java
    - libjakarta-annotation-api-java
