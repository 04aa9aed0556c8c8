package cupper.threads;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Runs all the activities at once, each over and over, and prints how often each came out right. */
final class Soak {
    interface Activity {
        void run(Random random) throws Exception;
    }

    // Under a collector that never collects, the soak ends before the heap is full.
    private static final boolean COLLECTS = !System.getProperty("java.vm.info").contains("gc=none");
    private static final long SEED = Long.getLong("seed", 1);

    private Soak() {}

    private static boolean hasRoom() {
        Runtime runtime = Runtime.getRuntime();
        return COLLECTS || runtime.totalMemory() - runtime.freeMemory() < runtime.maxMemory() / 2;
    }

    static void run(int millis) throws Exception {
        long end = System.nanoTime() + millis * 1_000_000L;
        Map<String, Activity> activities = Map.of("locking", Activities::lock, "waiting", Activities::handOver,
                "interrupts", Activities::interrupt, "loading", Activities::load, "allocation", Activities::allocate,
                "copies", Activities::copy, "inspection", Activities::inspect);
        Map<String, Integer> rounds = new TreeMap<>();
        List<Thread> threads = new ArrayList<>();
        activities.forEach((name, activity) -> threads.add(Crew.start(name, () -> {
            Random random = new Random(SEED + name.hashCode());
            int count = 0;
            do {
                activity.run(random);
                count++;
            } while (System.nanoTime() < end && hasRoom());
            synchronized (rounds) {
                rounds.put(name, count);
            }
        })));
        for (Thread thread : threads) thread.join();
        System.out.println(rounds);
    }
}
