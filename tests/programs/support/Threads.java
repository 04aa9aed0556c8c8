package support;

import java.util.concurrent.CountDownLatch;

/** Starts threads and waits for events in them. Nothing here depends on how long anything takes. */
public final class Threads {
    /** The share of a parallel job that belongs to one thread. */
    public interface Share {
        void run(int index) throws Throwable;
    }

    private Threads() {}

    /** Makes a thread that reports an escaping exception on standard output, where it is compared. */
    public static Thread create(String name, long stackSize, Action action) {
        return new Thread(null, () -> {
            try {
                action.run();
            } catch (Throwable thrown) {
                Report.show("escaped from " + name, thrown);
            }
        }, name, stackSize);
    }

    public static Thread start(String name, Action action) {
        Thread thread = create(name, 0, action);
        thread.start();
        return thread;
    }

    /** Starts a thread and returns once it has reached the state. */
    public static Thread startUntil(Thread.State state, String name, Action action) {
        Thread thread = start(name, action);
        awaitState(thread, state);
        return thread;
    }

    public static void awaitState(Thread thread, Thread.State state) {
        while (thread.getState() != state) Thread.yield();
    }

    /** Releases the threads together, to make races likely, and waits for them all. */
    public static void inParallel(int count, Share share) throws InterruptedException {
        CountDownLatch ready = new CountDownLatch(count);
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            int index = i;
            threads[i] = start("worker-" + i, () -> {
                ready.countDown();
                ready.await();
                share.run(index);
            });
        }
        for (Thread thread : threads) thread.join();
    }
}
