// A timed wait never ends before its time, even when stray wake-ups and collections reach the thread.
package threads;

import static support.Report.show;

import java.util.concurrent.locks.LockSupport;
import support.Action;
import support.Threads;

public class Timeouts {
    static final long MILLIS = 3, NANOS = MILLIS * 1_000_000;
    static volatile boolean done;

    static void neverEarly(String label, Action wait) throws Throwable {
        int early = 0;
        for (int i = 0; i < 5; i++) {
            long start = System.nanoTime();
            wait.run();
            if (System.nanoTime() - start < NANOS) early++;
        }
        show(label + " ended early", early);
    }

    public static void main(String[] args) throws Throwable {
        Thread main = Thread.currentThread();
        Object signal = new Object();
        neverEarly("park", () -> LockSupport.parkNanos(NANOS));
        // A permit is for `park` alone, and a notification for those who wait on that very object.
        Thread noise = Threads.start("noise", () -> {
            Object other = new Object();
            for (int i = 0; i == 0 || !done; i++) {
                LockSupport.unpark(main);
                synchronized (other) {
                    other.notifyAll();
                }
                if (i % 100 == 50) System.gc();
                LockSupport.parkNanos(200_000);
            }
        });
        neverEarly("sleep", () -> Thread.sleep(MILLIS));
        neverEarly("join", () -> noise.join(MILLIS));
        synchronized (signal) {
            neverEarly("wait", () -> signal.wait(MILLIS));
        }
        done = true;
        noise.join();
        // The last permit has outlived all those waits.
        LockSupport.park();
        show("the permit was kept", true);
    }
}
