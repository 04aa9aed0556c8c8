package cupper.threads;

/** Starts threads whose failure ends the whole program. */
final class Crew {
    interface Job {
        void run() throws Exception;
    }

    interface Share {
        void run(int index) throws Exception;
    }

    private Crew() {}

    static Thread start(String name, Job job) {
        Thread thread = new Thread(() -> {
            try {
                job.run();
            } catch (Throwable failure) {
                try {
                    failure.printStackTrace();
                } finally {
                    Runtime.getRuntime().halt(1);
                }
            }
        }, name);
        thread.start();
        return thread;
    }

    static void inParallel(int count, Share share) throws InterruptedException {
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            int index = i;
            threads[i] = start("worker", () -> share.run(index));
        }
        for (Thread thread : threads) thread.join();
    }

    static void check(boolean condition, String what) {
        if (!condition) throw new AssertionError(what);
    }
}
