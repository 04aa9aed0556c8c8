// Volatile accesses are sequentially consistent, and a volatile long is never seen half written.
package threads;

import static support.Report.show;

import java.util.concurrent.atomic.AtomicInteger;
import support.Threads;

public class Visibility {
    static final int ROUNDS = 50_000, BATCH = 100;
    static volatile long wide;
    volatile int left;
    volatile int right;
    boolean leftMissed;
    boolean rightMissed;

    public static void main(String[] args) throws Exception {
        Visibility[] pairs = new Visibility[ROUNDS];
        for (int i = 0; i < ROUNDS; i++) pairs[i] = new Visibility();
        AtomicInteger arrivals = new AtomicInteger();
        AtomicInteger torn = new AtomicInteger();
        Threads.inParallel(2, side -> {
            for (int i = 0; i < ROUNDS; i++) {
                // The threads meet now and then, so that they work on the same pairs at the same time.
                if (i % BATCH == 0) {
                    arrivals.incrementAndGet();
                    while (arrivals.get() < 2 * (i / BATCH + 1)) Thread.yield();
                }
                Visibility pair = pairs[i];
                // Without a fence between the store and the load, both sides can miss the other's store.
                if (side == 0) {
                    pair.left = 1;
                    pair.leftMissed = pair.right == 0;
                } else {
                    pair.right = 1;
                    pair.rightMissed = pair.left == 0;
                }
                long seen = wide;
                wide = -side;
                if (seen != 0 && seen != -1) torn.incrementAndGet();
            }
        });
        int bothMissed = 0;
        for (Visibility pair : pairs) bothMissed += pair.leftMissed && pair.rightMissed ? 1 : 0;
        show("both missed", bothMissed);
        show("torn", torn);
    }
}
