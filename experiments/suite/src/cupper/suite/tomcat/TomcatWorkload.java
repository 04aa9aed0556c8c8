package cupper.suite.tomcat;

import cupper.probe.Journal;
import cupper.suite.harness.Failure;
import cupper.suite.harness.Outcome;
import cupper.suite.harness.Size;
import cupper.suite.harness.Workers;
import cupper.suite.harness.Workload;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.modeler.Registry;

/** Starts a web shop on a free loopback port, lets shoppers visit it and stops it. A shopper is one task. */
public final class TomcatWorkload implements Workload {
    static final String LOOPBACK = "127.0.0.1";

    /** Tomcat logs what its threads throw, a full heap included, and carries on. The suite must not. */
    private static final class Strict extends Handler {
        @Override
        public void publish(LogRecord entry) {
            if (Failure.isOutOfMemory(entry.getThrown())) Failure.exit(entry.getThrown());
            if (entry.getLevel() == Level.SEVERE) {
                Failure.exit(new IllegalStateException(entry.getMessage(), entry.getThrown()));
            }
        }

        @Override
        public void flush() {
            // Nothing is buffered.
        }

        @Override
        public void close() {
            // Nothing is open.
        }
    }

    private final int products;
    private final int shoppers;
    private final int requestsEach;
    private final int threads;

    public TomcatWorkload(Size size, int threads) {
        this.threads = threads;
        products = size.pick(100, 2000, 10000);
        shoppers = size.pick(8, 300, 3400);
        requestsEach = size.pick(15, 30, 30);
        LogManager.getLogManager().reset();
        Logger.getLogger("").addHandler(new Strict());
        Registry.disableRegistry();
    }

    @Override
    public void iterate(Outcome outcome) throws IOException, InterruptedException, LifecycleException {
        File base = Files.createTempDirectory("cupper-tomcat").toFile();
        Failure.onExit(base::delete);

        Tomcat tomcat = configure(base);
        tomcat.start();
        int port = tomcat.getConnector().getLocalPort();
        Workers.run(threads, shoppers, outcome, (index, part) -> {
            try (Shopper shopper = new Shopper(port, products, index)) {
                Journal.Requests requests = Journal.requests(requestsEach);
                for (int i = 0; i < requestsEach; i++) {
                    requests.start();
                    shopper.browse(part);
                    requests.finish();
                }
            }
        });
        tomcat.stop();
        tomcat.destroy();

        Files.delete(base.toPath());
        Failure.onExit(null);
    }

    private Tomcat configure(File base) {
        // Tomcat remembers its first home in this property, and would create that folder again.
        System.setProperty("catalina.home", base.getPath());
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir(base.getPath());
        tomcat.setPort(0);
        Connector connector = tomcat.getConnector();
        connector.setProperty("address", LOOPBACK);
        connector.setProperty("minSpareThreads", Integer.toString(threads));
        connector.setProperty("maxThreads", Integer.toString(threads));
        // A slow VM or a long pause must not cost a shopper the connection or the session.
        connector.setProperty("connectionTimeout", "-1");

        StandardContext context = (StandardContext) tomcat.addContext("", null);
        // The base folder stays empty, so that removing it takes no memory, which a failed run may lack.
        context.setWorkDir(base.getPath());
        context.setSessionTimeout(-1);
        // These searches for leaks walk the JDK's private fields, and differ by release.
        context.setClearReferencesThreadLocals(false);
        context.setClearReferencesRmiTargets(false);
        context.setClearReferencesObjectStreamClassCaches(false);
        Tomcat.addServlet(context, "shop", new Shop(products)).addMapping("/shop/*");
        return tomcat;
    }
}
