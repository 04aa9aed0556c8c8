// A full heap throws OutOfMemoryError in any thread, and all of its room comes back afterwards.
// Options: -Xmx16m
// Tags: heavy
// Across: gc
package gc;

import static support.Report.attempt;
import static support.Report.attemptKind;
import static support.Report.show;

import java.util.concurrent.CountDownLatch;
import support.Garbage;
import support.Threads;
import support.Tree;

public class Exhaustion {
    static Object[] hoard;

    /** Leaves every other object alive, so that the free room lies in small pieces. */
    static void fragment() {
        hoard = new Object[6000];
        for (int i = 0; i < hoard.length; i++) hoard[i] = new byte[500];
        for (int i = 0; i < hoard.length; i += 2) hoard[i] = null;
    }

    public static void main(String[] args) throws Exception {
        Tree survivor = new Tree(6, 1);
        for (int length : new int[] {200, 20_000, 1_000_000}) {
            int first = Garbage.exhaust(length);
            int second = Garbage.exhaust(length);
            show("filled with " + length, (long) first * length > 3 << 20, second > first / 2);
        }
        attempt("the message", () -> new byte[20 << 20]);
        attemptKind("part of a matrix", () -> new long[100][100_000]);
        fragment();
        attempt("a large array among fragments", () -> new byte[2 << 20].length);
        hoard = null;

        // An error can strike any allocation once another thread fills the heap, so these only wait
        // and count.
        int[] counts = {-1, -1};
        CountDownLatch start = new CountDownLatch(1);
        Thread[] threads = new Thread[counts.length];
        for (int i = 0; i < threads.length; i++) {
            int index = i;
            threads[i] = Threads.startUntil(Thread.State.WAITING, "filler", () -> {
                start.await();
                counts[index] = Garbage.exhaust(5000);
            });
        }
        start.countDown();
        for (Thread thread : threads) thread.join();
        show("two threads at once", counts[0] >= 0, counts[1] >= 0, survivor);
    }
}
