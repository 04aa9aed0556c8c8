package cupper.threads;

/** One thread allocates, and so causes safepoints, while another is busy. -Xlog:safepoint has the result. */
final class Stopping {
    private static final int OBJECT_BYTES = 1024;
    private static volatile long rounds;
    private static volatile boolean finished;
    private static volatile Object newest;

    private Stopping() {}

    /** A loop with no call in it, so that only its back edge can poll. */
    static void spin() {
        while (!finished) rounds++;
    }

    /** One copy takes milliseconds, unless it polls. */
    static void copy() {
        long[] array = new long[4 << 20];
        rounds++;
        while (!finished) System.arraycopy(array, 0, array, 1, array.length - 1);
    }

    /**
     * A thread that has not yet woken from one safepoint costs the next nothing. So if `lockstep` is set, the
     * allocating thread waits after each megabyte until it has seen the other run.
     */
    static void beside(Crew.Job busy, boolean lockstep, int megabytes) throws InterruptedException {
        Thread other = Crew.start("busy", busy);
        while (rounds == 0) Thread.yield();
        for (int megabyte = 0; megabyte < megabytes; megabyte++) {
            for (long seen = rounds; lockstep && rounds == seen;) Thread.onSpinWait();
            for (int i = 0; i < (1 << 20) / OBJECT_BYTES; i++) newest = new byte[OBJECT_BYTES];
        }
        finished = true;
        other.join();
    }
}
