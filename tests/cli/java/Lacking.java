import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Callable;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;

/** Tries features that docs/limits.md lists as not supported, and prints how each is refused. */
public final class Lacking {
    private Lacking() {}

    public static void main(String[] arguments) {
        HotSpotDiagnosticMXBean diagnostics =
                ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        attempt("recorder", FlightRecorder::isAvailable);
        attempt("recording", Recording::new);
        attempt("heap dump", () -> {
            diagnostics.dumpHeap("heap.hprof", true);
            return "written";
        });
        attempt("contention", () -> ManagementFactory.getThreadMXBean()
                .isThreadContentionMonitoringSupported());
        for (String name : new String[] {"stop", "suspend"}) {
            attempt(name, () -> {
                Thread other = new Thread(() -> {
                    while (true) Thread.yield();
                });
                other.setDaemon(true);
                other.start();
                return Thread.class.getMethod(name).invoke(other);
            });
        }
    }

    private static void attempt(String label, Callable<Object> feature) {
        try {
            System.out.println(label + ": " + feature.call());
        } catch (Exception thrown) {
            System.out.println(label + ": " + (thrown.getCause() != null ? thrown.getCause() : thrown));
        }
    }
}
