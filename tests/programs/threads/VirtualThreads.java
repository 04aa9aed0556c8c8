// Virtual threads run, block and keep their own locals on the JDKs that have them, and are absent before.
package threads;

import static support.Report.show;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import support.Report;
import support.Threads;

public class VirtualThreads {
    public static void main(String[] args) throws Exception {
        // Reflection lets the program compile against JDK 17.
        Object found = Report.outcome(() -> Thread.class.getMethod("startVirtualThread", Runnable.class));
        show("available", found instanceof Method);
        if (!(found instanceof Method start)) return;
        show("probed by name", Class.forName("java.lang.VirtualThread").getSuperclass());
        ThreadLocal<Integer> own = new ThreadLocal<>();
        AtomicInteger sum = new AtomicInteger();
        Thread[] threads = new Thread[20];
        CountDownLatch allStarted = new CountDownLatch(threads.length);
        for (int i = 0; i < threads.length; i++) {
            int index = i;
            Runnable task = () -> Report.outcome(() -> {
                own.set(index);
                allStarted.countDown();
                allStarted.await();
                Thread.sleep(1);
                return sum.addAndGet(own.get());
            });
            threads[i] = (Thread) start.invoke(null, task);
        }
        for (Thread thread : threads) thread.join();
        show("ran", sum, Thread.class.getMethod("isVirtual").invoke(threads[0]), threads[0].isDaemon(),
                threads[0].getState());

        Object lock = new Object();
        Runnable waiting = () -> Report.attemptKind("wait", () -> {
            synchronized (lock) {
                lock.wait();
            }
        });
        Thread waiter = (Thread) start.invoke(null, waiting);
        Threads.awaitState(waiter, Thread.State.WAITING);
        show("seen from outside", Thread.getAllStackTraces().containsKey(waiter),
                waiter.getThreadGroup().getName(),
                Arrays.toString(waiter.getStackTrace()).contains("VirtualThreads"));
        waiter.interrupt();
        waiter.join();
    }
}
