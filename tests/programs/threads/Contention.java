// Contended monitors exclude one another and keep their objects' hashes while collections move them.
package threads;

import static support.Report.show;

import support.Threads;

public class Contention {
    static final int THREADS = 4, STEPS = 20_000;
    static long total;
    long count;

    static synchronized void addToTotal(int amount) {
        total += amount;
    }

    synchronized void add(int step) {
        long before = count;
        if (step % 1000 == 0) Thread.yield();
        if (step % 10_000 == 5000) System.gc();
        count = before + 1;
    }

    public static void main(String[] args) throws Exception {
        Contention[] counters = {new Contention(), new Contention(), new Contention()};
        int[][] hashes = new int[THREADS][counters.length];
        Threads.inParallel(THREADS, index -> {
            for (int step = 0; step < STEPS; step++) {
                Contention counter = counters[step % counters.length];
                counter.add(step);
                if (step / counters.length == 100) hashes[index][step % counters.length] = counter.hashCode();
                addToTotal(step);
                synchronized (Contention.class) {
                    total--;
                }
            }
        });
        show("total", total);
        for (int i = 0; i < counters.length; i++) {
            boolean agreed = true;
            for (int[] seen : hashes) agreed &= seen[i] == counters[i].hashCode();
            show("counter", counters[i].count, agreed);
        }
    }
}
