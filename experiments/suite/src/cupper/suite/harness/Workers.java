package cupper.suite.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs numbered tasks on several threads. A workload's size fixes its tasks, and their outcomes are combined
 * in task order, which is why the output does not depend on the number of threads.
 */
public final class Workers {
    /** One share of an iteration, with an outcome of its own. */
    public interface Task {
        void run(int index, Outcome outcome) throws Exception;
    }

    private Workers() {}

    /** Runs tasks 0 to count - 1. The caller is one of the threads. A failed task ends the process. */
    public static void run(int threads, int count, Outcome total, Task task) throws InterruptedException {
        List<Outcome> parts = new ArrayList<>();
        for (int i = 0; i < count; i++) parts.add(new Outcome());

        AtomicInteger next = new AtomicInteger();
        Runnable worker = () -> {
            try {
                for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
                    task.run(i, parts.get(i));
                }
            } catch (Throwable e) {
                Failure.exit(e);
            }
        };

        List<Thread> others = new ArrayList<>();
        for (int i = 1; i < Math.min(threads, count); i++) others.add(new Thread(worker, "worker-" + i));
        for (Thread other : others) other.start();
        worker.run();
        for (Thread other : others) other.join();
        total.addAll(parts);
    }
}
