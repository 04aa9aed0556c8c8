package cupper.features;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Times the features whose names match a pattern. For each it prints the name, a checksum that every VM must
 * agree on, and the nanoseconds of wall time and of this thread's CPU time for one operation.
 */
public final class Main {
    /** Does an operation so many times, and returns something that depends on all of them. */
    interface Feature {
        long repeat(int times) throws Throwable;
    }

    private static final Map<String, Feature> FEATURES = new LinkedHashMap<>();
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final long BATCH_NANOS = Long.getLong("batch.ms", 15) * 1_000_000;
    private static final int BATCHES = 5;

    /** Objects that are stored here cannot be optimised away. */
    static volatile Object sink;

    private Main() {}

    static void feature(String name, Feature feature) {
        FEATURES.put(name, feature);
    }

    public static void main(String[] arguments) throws Throwable {
        Control.register();
        Calls.register();
        Classes.register();
        Memory.register();
        Kernels.register();
        // Otherwise the first features that allocate would pay the kernel for the heap's pages.
        for (long bytes = 0; bytes < 2 * Runtime.getRuntime().maxMemory(); bytes += 1000) {
            sink = new byte[1000];
        }
        Pattern wanted = Pattern.compile(arguments.length == 0 ? "" : arguments[0]);
        for (Map.Entry<String, Feature> entry : FEATURES.entrySet()) {
            if (wanted.matcher(entry.getKey()).find()) {
                measure(entry.getKey(), entry.getValue());
            }
        }
    }

    // The search for a batch's size is also the warm-up. The best batch is the one least disturbed.
    private static void measure(String name, Feature feature) throws Throwable {
        long checksum = feature.repeat(10);
        int times = 1;
        while (time(feature, times)[1] < BATCH_NANOS && times < 1 << 29) {
            times *= 2;
        }
        long wall = Long.MAX_VALUE;
        long cpu = Long.MAX_VALUE;
        for (int batch = 0; batch < BATCHES; batch++) {
            long[] taken = time(feature, times);
            wall = Math.min(wall, taken[0]);
            cpu = Math.min(cpu, taken[1]);
        }
        System.out.println(name + " " + checksum + " " + (double) wall / times + " " + (double) cpu / times);
    }

    private static long[] time(Feature feature, int times) throws Throwable {
        long wall = System.nanoTime();
        long cpu = THREADS.getCurrentThreadCpuTime();
        sink = feature.repeat(times);
        return new long[] {System.nanoTime() - wall, THREADS.getCurrentThreadCpuTime() - cpu};
    }
}
