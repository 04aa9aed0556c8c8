package cupper.suite;

import cupper.suite.antlr4.Antlr4Workload;
import cupper.suite.batik.BatikWorkload;
import cupper.suite.biojava.BiojavaWorkload;
import cupper.suite.ecj.EcjWorkload;
import cupper.suite.fop.FopWorkload;
import cupper.suite.h2.H2Workload;
import cupper.suite.harness.Size;
import cupper.suite.harness.Workload;
import cupper.suite.jgrapht.JgraphtWorkload;
import cupper.suite.jython.JythonWorkload;
import cupper.suite.lucene.LuceneWorkload;
import cupper.suite.sunflow.SunflowWorkload;
import cupper.suite.tomcat.TomcatWorkload;
import cupper.suite.xalan.XalanWorkload;
import cupper.suite.zxing.ZxingWorkload;

/** The list of workloads. Only the chosen one is loaded, so a run needs only that one's jars. */
enum Program {
    H2(2),
    LUCENE(2),
    XALAN(2),
    ECJ(1),
    ANTLR4(1),
    SUNFLOW(2),
    JYTHON(1),
    FOP(1),
    BATIK(1),
    ZXING(2),
    JGRAPHT(1),
    BIOJAVA(2),
    TOMCAT(2);

    /** This is a constant, and not the number of processors, so that every machine runs the same program. */
    final int defaultThreads;

    Program(int defaultThreads) {
        this.defaultThreads = defaultThreads;
    }

    Workload prepare(Size size, int threads) throws Exception {
        return switch (this) {
            case H2 -> new H2Workload(size, threads);
            case LUCENE -> new LuceneWorkload(size, threads);
            case XALAN -> new XalanWorkload(size, threads);
            case ECJ -> new EcjWorkload(size, threads);
            case ANTLR4 -> new Antlr4Workload(size, threads);
            case SUNFLOW -> new SunflowWorkload(size, threads);
            case JYTHON -> new JythonWorkload(size, threads);
            case FOP -> new FopWorkload(size, threads);
            case BATIK -> new BatikWorkload(size, threads);
            case ZXING -> new ZxingWorkload(size, threads);
            case JGRAPHT -> new JgraphtWorkload(size, threads);
            case BIOJAVA -> new BiojavaWorkload(size, threads);
            case TOMCAT -> new TomcatWorkload(size, threads);
        };
    }
}
