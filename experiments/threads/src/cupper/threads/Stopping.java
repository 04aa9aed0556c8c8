package cupper.threads;

/** One thread allocates, and so causes safepoints, while another is busy. -Xlog:safepoint has the result. */
final class Stopping {
    private static final int OBJECT_BYTES = 1024;
    private static volatile boolean started;
    private static volatile boolean finished;
    private static volatile Object newest;

    private Stopping() {}

    /** A loop with no call in it, so that only its back edge can poll. */
    static void spin() {
        started = true;
        long rounds = 0;
        while (!finished) rounds++;
        newest = rounds;
    }

    /** One copy takes milliseconds, unless it polls. */
    static void copy() {
        long[] array = new long[4 << 20];
        started = true;
        while (!finished) System.arraycopy(array, 0, array, 1, array.length - 1);
    }

    static void beside(Crew.Job busy, int megabytes) throws InterruptedException {
        Thread other = Crew.start("busy", busy);
        while (!started) Thread.yield();
        for (long bytes = (long) megabytes << 20; bytes > 0; bytes -= OBJECT_BYTES) newest = new byte[OBJECT_BYTES];
        finished = true;
        other.join();
    }
}
