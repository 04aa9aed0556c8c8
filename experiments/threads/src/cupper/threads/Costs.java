package cupper.threads;

import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/** The costs of locking, handing over and starting. Each method does `count` operations, and checks that it did. */
final class Costs {
    private static final int ROUNDS = 7;

    // Static, so that no compiler can prove that a lock is private and remove it.
    private static final Object LOCK = new Object();
    private static int done;
    private static volatile int turn;

    private Costs() {}

    /** Prints the median of several rounds, after one to warm up. */
    static void report(Crew.Share operations, int count) throws Exception {
        double[] nanos = new double[ROUNDS];
        for (int round = -1; round < ROUNDS; round++) {
            done = turn = 0;
            long start = System.nanoTime();
            operations.run(count);
            if (round >= 0) nanos[round] = (double) (System.nanoTime() - start) / count;
            Crew.check(done == count, "operations were lost");
        }
        Arrays.sort(nanos);
        System.out.println(Math.round(nanos[ROUNDS / 2] * 10) / 10.0);
    }

    static void uncontended(int count) {
        for (int i = 0; i < count; i++) {
            synchronized (LOCK) {
                done++;
            }
        }
    }

    static void contended(int threads, int count) throws InterruptedException {
        Crew.inParallel(threads, index -> uncontended((count + index) / threads));
    }

    static void waitAndNotify(int count) throws InterruptedException {
        Crew.inParallel(2, side -> {
            for (int mine = side; mine < count; mine += 2) {
                synchronized (LOCK) {
                    while (done != mine) LOCK.wait();
                    done++;
                    LOCK.notify();
                }
            }
        });
    }

    static void parkAndUnpark(int count) throws InterruptedException {
        Thread[] sides = new Thread[2];
        turn = -1;
        for (int i = 0; i < 2; i++) {
            int side = i;
            sides[side] = Crew.start("side", () -> {
                for (int mine = side; mine < count; mine += 2) {
                    while (turn != mine) LockSupport.park();
                    turn = ++done;
                    LockSupport.unpark(sides[1 - side]);
                }
            });
        }
        turn = 0;
        LockSupport.unpark(sides[0]);
        for (Thread side : sides) side.join();
    }

    static void startAndJoin(int count) throws InterruptedException {
        for (int i = 0; i < count; i++) Crew.start("brief", () -> done++).join();
    }
}
