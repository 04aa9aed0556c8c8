// A description of a thread says which frame holds each lock, what the thread waits for, and who owns that.
package management;

import static support.Report.show;

import java.lang.management.ManagementFactory;
import java.lang.management.MonitorInfo;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import support.Threads;

@SuppressWarnings("deprecation")
public class LocksHeld {
    static final ThreadMXBean BEAN = ManagementFactory.getThreadMXBean();
    static final Object OUTER = new StringBuilder();
    static final Object AWAITED = new int[0];
    static final ReentrantReadWriteLock LOCK = new ReentrantReadWriteLock();

    static synchronized void inner() throws InterruptedException {
        synchronized (AWAITED) {
            AWAITED.wait();
        }
    }

    static void outer() throws InterruptedException {
        LOCK.writeLock().lock();
        synchronized (OUTER) {
            inner();
        }
        LOCK.writeLock().unlock();
    }

    static void describe(Thread thread) {
        ThreadInfo info = BEAN.getThreadInfo(new long[] {thread.getId()}, true, true)[0];
        show(info.getThreadName(), info.getThreadState(), info.getLockInfo().getClassName(),
                info.getLockOwnerName(), info.getWaitedCount(), info.getLockedSynchronizers().length);
        for (MonitorInfo monitor : info.getLockedMonitors()) {
            show("  holds", monitor.getClassName(), monitor.getLockedStackFrame().getMethodName());
        }
    }

    public static void main(String[] args) throws Exception {
        Thread holder = Threads.startUntil(Thread.State.WAITING, "holder", LocksHeld::outer);
        Thread reader = Threads.startUntil(Thread.State.WAITING, "reader", () -> LOCK.readLock().lock());
        describe(holder);
        describe(reader);
        show("depth", BEAN.getThreadInfo(holder.getId()).getStackTrace().length,
                BEAN.getThreadInfo(holder.getId(), 2).getStackTrace().length);
        show("no deadlock", BEAN.findDeadlockedThreads(), BEAN.findMonitorDeadlockedThreads());
        show("all", Arrays.stream(BEAN.dumpAllThreads(true, true)).map(ThreadInfo::getThreadName)
                .filter(name -> name.matches("main|holder|reader")).toList());
        com.sun.management.ThreadMXBean extended = (com.sun.management.ThreadMXBean) BEAN;
        long[] ids = {holder.getId(), Long.MAX_VALUE};
        show("many", extended.getThreadCpuTime(ids)[0] > 0, extended.getThreadCpuTime(ids)[1],
                extended.getThreadUserTime(ids)[0] >= 0, extended.getThreadAllocatedBytes(ids)[1]);
        while (BEAN.getCurrentThreadUserTime() == 0) continue;
        synchronized (AWAITED) {
            AWAITED.notify();
            describe(holder);
        }
        int live = BEAN.getThreadCount();
        holder.join();
        reader.join();
        show("ended", BEAN.getThreadInfo(holder.getId()), BEAN.getThreadCpuTime(holder.getId()),
                BEAN.getPeakThreadCount() >= live, BEAN.getThreadCount() - BEAN.getDaemonThreadCount());
    }
}
