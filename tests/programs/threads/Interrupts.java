// An interrupt, whether early or late, ends each kind of wait, and only some waits clear it.
package threads;

import static support.Report.attempt;
import static support.Report.show;

import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.concurrent.locks.LockSupport;
import support.Action;
import support.Threads;

public class Interrupts {
    static void interrupt(String label, Thread.State waiting, Action wait) throws InterruptedException {
        Action reported = () -> {
            attempt(label, wait);
            show("  flag", Thread.interrupted(), Thread.interrupted());
        };
        Threads.start("early", () -> {
            Thread.currentThread().interrupt();
            reported.run();
        }).join();
        Thread late = Threads.startUntil(waiting, "late", reported);
        late.interrupt();
        late.join();
    }

    public static void main(String[] args) throws Exception {
        Object lock = new Object();
        Thread main = Thread.currentThread();
        interrupt("sleep", Thread.State.TIMED_WAITING, () -> Thread.sleep(1_000_000));
        interrupt("join", Thread.State.WAITING, () -> main.join());
        interrupt("wait", Thread.State.TIMED_WAITING, () -> {
            synchronized (lock) {
                try {
                    lock.wait(Long.MAX_VALUE);
                } finally {
                    show("  owns the monitor again", Thread.holdsLock(lock));
                }
            }
        });
        interrupt("park", Thread.State.WAITING, () -> {
            do LockSupport.park(); while (!Thread.currentThread().isInterrupted());
        });
        Pipe pipe = Pipe.open();
        Thread reader = Threads.start("reader",
                () -> attempt("read", () -> pipe.source().read(ByteBuffer.allocate(1))));
        Thread.sleep(20);
        reader.interrupt();
        reader.join();

        Thread blocked;
        synchronized (lock) {
            blocked = Threads.startUntil(Thread.State.BLOCKED, "blocked", () -> {
                synchronized (lock) {
                    show("entering a monitor ignores it", Thread.currentThread().isInterrupted());
                }
            });
            blocked.interrupt();
        }
        blocked.join();
        show("it outlives the thread", blocked.isInterrupted());
    }
}
