// ThreadMXBean counts platform threads only.
// Since: 21
package threads;

import static support.Report.show;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;

public class VirtualThreadCounts {
    // More than HotSpot starts carriers for.
    static final int THREADS = 300;

    public static void main(String[] args) throws Exception {
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
        ThreadFactory factory =
                (ThreadFactory) Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
        long startedBefore = bean.getTotalStartedThreadCount();
        CountDownLatch allAlive = new CountDownLatch(THREADS);
        Thread[] threads = new Thread[THREADS];
        for (int i = 0; i < THREADS; i++) {
            threads[i] = factory.newThread(() -> {
                allAlive.countDown();
                try {
                    allAlive.await();
                } catch (InterruptedException unexpected) {
                    throw new AssertionError(unexpected);
                }
            });
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
        show("started leaves them out", bean.getTotalStartedThreadCount() - startedBefore < THREADS);
        show("peak leaves them out", bean.getPeakThreadCount() < THREADS);
        bean.resetPeakThreadCount();
        show("peak after a reset", bean.getPeakThreadCount() >= bean.getThreadCount() && bean.getPeakThreadCount() < THREADS);
    }
}
